#pragma once

#include "core/base/job.h"
#include "core/data/edges.h"
#include "core/data/sparse_rows.h"
#include "core/genes/panel_pairs.h"

#include <array>
#include <cmath>

namespace juxta {

/// On the scale of counts.
inline float linearValue(float value, ValueKind kind) {
    return kind == ValueKind::Logged ? std::expm1(value) : value;
}

inline constexpr const char* evidenceMeaning =
    "A pair is listed on an edge when one cell has its ligand and the other its receptor. Its "
    "strength is the geometric mean of the two, in the counts of a typical cell. That shows a "
    "signal to be possible, not that it passes.";

/// How much of each ligand and receptor every cell has.
struct PairLevels {
    PanelPairs panel;
    SparseRows cells;     ///< Columns are partners, ascending. Empty rows if there is an obstacle
    std::string obstacle; ///< Why there can be no evidence, and what to do; else empty
    std::vector<std::string> notices;

    [[nodiscard]] float of(std::uint32_t cell, std::uint32_t partner) const;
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

inline std::array<Contact, 2> bothWays(Edge edge) {
    return {{{.sender = edge.first, .receiver = edge.second},
             {.sender = edge.second, .receiver = edge.first}}};
}

/// A pair whose ligand is in the sender and whose receptor is in the receiver.
struct Evidence {
    Contact contact;
    std::uint32_t pair = 0;
    float strength = 0; ///< The geometric mean of the two levels, in counts of a typical cell
};

template <typename Visit>
void forEachEvidence(const PairLevels& levels, Contact contact, const Visit& visit) {
    const std::vector<MeasuredPair>& pairs = levels.panel.pairs;
    for (const auto [ligand, level] : levels.cells[contact.sender]) {
        for (const MeasuredPair& pair :
             std::ranges::equal_range(pairs, ligand, {}, &MeasuredPair::ligand)) {
            if (const float receptor = levels.of(contact.receiver, pair.receptor); receptor > 0) {
                visit(Evidence{.contact = contact,
                               .pair = static_cast<std::uint32_t>(&pair - pairs.data()),
                               .strength = std::sqrt(level * receptor)});
            }
        }
    }
}

/// In both directions, the strongest first.
std::vector<Evidence> evidenceOn(const PairLevels& levels, Edge edge);

} // namespace juxta
