#pragma once

#include "core/base/job.h"
#include "core/data/gene_networks.h"
#include "core/data/matrix.h"

namespace juxta {

/// Step 1 of CeSpGRN (Zhang et al. 2022): how much each cell counts towards another's gene
/// network, by their distance along a nearest-neighbour graph of the rows of `components`.
///
/// The exact kernel is quadratic in cells. The approximate one finds the graph with hnswlib, takes
/// its bandwidth from the paths of a few landmark cells, and keeps each cell's heaviest weights.
CellKernel cellKernel(const Matrix& components, bool exact, std::uint64_t seed, const Job& job);

} // namespace juxta
