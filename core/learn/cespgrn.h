#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/gene_networks.h"
#include "core/data/matrix.h"

namespace juxta {

/// The rows' coordinates on the first `count` principal components of `sample`, centred and
/// unscaled. Columns of zeros may follow.
Matrix principalComponents(const Matrix& values, const Matrix& sample, std::size_t count,
                           const RunOptions& run);

/// Steps 2 to 6 of CeSpGRN (Zhang et al. 2022) on cells by genes: a weighted Kendall correlation
/// around each cell, averaged by the kernel, and a graphical lasso on that.
GeneNetworks inferGeneNetworks(const Matrix& expression, const Matrix& kernel,
                               const RunOptions& run, const Job& job);

} // namespace juxta
