#pragma once

#include "ui/state/tissue_state.h"

namespace juxta::ui {

enum class EdgeField : std::uint8_t {
    Source,
    Target,
    SourceType,
    TargetType,
    Distance,
    PairRange,
    Score,
    Spread,
    Status,
    Split,
    StrongestPair,
    Direction,
    Strength
};

struct EdgeFilter {
    QString text; ///< Each word must be part of an id or a type at either end
    std::optional<EdgeStatus> status;
    std::optional<Range> range;
    bool heldOutOnly = false;
};

inline bool hasEvidence(const TissueState& state) {
    return state.pairLevels && state.pairLevels->obstacle.empty();
}

/// The positions of all the reconstruction's pairs.
std::vector<std::uint32_t> sortedPairs(const TissueState& state, EdgeField field,
                                       Qt::SortOrder order, const Job& job);

/// Those of `sorted` that pass the filter and touch the selected cell, if there is one.
std::vector<std::uint32_t> filteredPairs(const TissueState& state,
                                         std::span<const std::uint32_t> sorted,
                                         const EdgeFilter& filter);

} // namespace juxta::ui
