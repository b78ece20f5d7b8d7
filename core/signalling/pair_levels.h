#pragma once

#include "core/base/job.h"
#include "core/data/edges.h"
#include "core/data/ligand_receptor.h"
#include "core/data/sparse_rows.h"

namespace juxta {

/// A ligand and its receptor, with every subunit in the panel.
struct MeasuredPair {
    std::uint32_t ligand = 0; ///< Both are positions in `partners`
    std::uint32_t receptor = 0;
};

/// The part of a list of pairs that a panel measures.
struct PanelPairs {
    std::vector<std::string> partners; ///< Genes as the panel spells them; a complex is "A+B"
    IndexRows subunits;                ///< Of each partner, as positions in the panel
    std::vector<MeasuredPair> pairs;
    std::size_t listed = 0; ///< Measured or not

    [[nodiscard]] const std::string& ligandOf(std::size_t pair) const {
        return partners[pairs[pair].ligand];
    }
    [[nodiscard]] const std::string& receptorOf(std::size_t pair) const {
        return partners[pairs[pair].receptor];
    }
};

PanelPairs pairsInPanel(const Expression& expression, std::span<const LigandReceptor> known);

/// How much of each ligand and receptor every cell has.
struct PairLevels {
    PanelPairs panel;
    SparseRows cells;     ///< Columns are partners, ascending. Empty rows if there is an obstacle
    std::string obstacle; ///< Why there can be no evidence, and what to do; else empty
    std::vector<std::string> notices;
};

/// Of the pairs in `file`, or the built-in ones where that is empty.
PairLevels measurePairs(const Expression& expression, const std::filesystem::path& file,
                        const Job& job);

/// An edge in one direction.
struct Contact {
    std::uint32_t sender = 0;
    std::uint32_t receiver = 0;

    bool operator==(const Contact&) const = default;
};

/// A pair whose ligand is in the sender and whose receptor is in the receiver.
struct Evidence {
    Contact contact;
    std::uint32_t pair = 0;
    float strength = 0; ///< The geometric mean of the two levels, in counts of a typical cell
};

/// In both directions, the strongest first.
std::vector<Evidence> evidenceOn(const PairLevels& levels, Edge edge);

} // namespace juxta
