#pragma once

#include "core/interactions/interact.h"

namespace juxta {

/// Genes by genes: the gene decoder's probability of each link in one cell, which hears from its
/// neighbours in the initial network, as the mean over the folds. Needs `result.genes`.
Matrix refinedGeneNetwork(const InteractionResult& result, std::uint32_t cell);

} // namespace juxta
