#pragma once

#include "core/samples/moderated_t.h"

namespace juxta {

/// A sample with fewer cells of a type has no value for its genes.
inline constexpr std::size_t fewestCellsForGenes = 10;

/// Every gene, summed over the given cells of each sample. `type` only names the rows.
std::vector<Measurement> measureGenes(const Expression& expression, const IndexRows& cellsOfSample,
                                      std::int32_t type, const Job& job);

} // namespace juxta
