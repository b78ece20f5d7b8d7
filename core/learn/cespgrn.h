#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/gene_networks.h"
#include "core/data/matrix.h"

namespace juxta {

/// The rows' coordinates on their first `count` principal components, centred and unscaled.
Matrix principalComponents(const Matrix& values, std::size_t count, const RunOptions& run);

/// Steps 2 to 6 of CeSpGRN (Zhang et al. 2022) on cells by genes: a weighted Kendall correlation
/// around each cell, averaged by the kernel, and a graphical lasso on that.
GeneNetworks inferGeneNetworks(const Matrix& expression, const CellKernel& kernel,
                               const RunOptions& run, const Job& job);

} // namespace juxta
