#pragma once

#include "core/genes/panel_pairs.h"

namespace juxta {

struct GeneChoice {
    std::vector<std::uint32_t> genes; ///< Positions in the panel
    std::vector<GenePair> pairs;      ///< Positions in `genes`
    std::size_t completePairs = 0;    ///< Of which one with a complex gives several `pairs`
};

/// At most `count` genes for the gene networks: complete ligand-receptor pairs, then other
/// ligands and receptors, then the rest. Each group starts with the most expressed, or for scaled
/// values the most variable. Genes that never vary are passed over. A pair is complete only with
/// every subunit.
GeneChoice chooseGenes(const Expression& normalised, std::span<const LigandReceptor> known,
                       std::size_t count);

} // namespace juxta
