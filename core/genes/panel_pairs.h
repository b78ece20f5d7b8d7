#pragma once

#include "core/data/expression.h"
#include "core/io/ligand_receptor_table.h"

namespace juxta {

/// Well-known human and mouse pairs, from resources/ligand_receptor_pairs.txt.
std::vector<LigandReceptor> builtInPairs();

/// Those of `file`, or the built-in ones where that is empty.
LigandReceptorTable knownPairs(const std::filesystem::path& file, const Job& job);

/// A ligand and its receptor, with every subunit in the panel.
struct MeasuredPair {
    std::uint32_t ligand = 0; ///< Both are positions in `partners`
    std::uint32_t receptor = 0;

    auto operator<=>(const MeasuredPair&) const = default;
};

/// The part of a list of pairs that a panel measures.
struct PanelPairs {
    std::vector<std::string> partners; ///< Genes as the panel spells them; a complex is "A+B"
    IndexRows subunits;                ///< Of each partner, as ascending positions in the panel
    std::vector<MeasuredPair> pairs;   ///< In order, without repeats
    std::vector<bool> isListed;        ///< For each gene: whether any pair has it, complete or not
    std::size_t listed = 0;            ///< Pairs, measured or not

    [[nodiscard]] const std::string& ligandOf(std::size_t pair) const {
        return partners[pairs[pair].ligand];
    }
    [[nodiscard]] const std::string& receptorOf(std::size_t pair) const {
        return partners[pairs[pair].receptor];
    }
};

PanelPairs pairsInPanel(const Expression& expression, std::span<const LigandReceptor> known);

} // namespace juxta
