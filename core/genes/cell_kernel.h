#pragma once

#include "core/genes/expression_graph.h"
#include "core/learn/cespgrn.h"

namespace juxta {

/// Step 1 of CeSpGRN (Zhang et al. 2022): how much each cell counts towards another's gene
/// network, by their distance along a nearest-neighbour graph of the rows of `components`.
/// Its bandwidth comes from all paths if every cell is a landmark, and otherwise from a sample.
CellKernel cellKernel(const Matrix& components, std::vector<std::uint32_t> landmarks,
                      const Job& job);

} // namespace juxta
