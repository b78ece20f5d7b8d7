#pragma once

#include "core/base/random.h"
#include "core/data/edges.h"

namespace juxta {

/// The row that an entry of `rows.values` belongs to.
inline std::size_t rowHolding(const IndexRows& rows, std::size_t entry) {
    return std::ranges::upper_bound(rows.offsets, entry) - rows.offsets.begin() - 1;
}

/// Up to `count` pairs, each drawn uniformly within a group that is chosen in proportion to its
/// size, and passing over the sorted `excluded`. Fewer come back where hardly any pair is free.
inline Edges randomPairs(const IndexRows& groups, std::size_t count, const Edges& excluded,
                         Random& random) {
    Edges pairs;
    for (std::size_t tries = 0; pairs.size() < count && tries < 20 * count; ++tries) {
        const std::size_t at = random.below(groups.values.size());
        const auto group = groups[rowHolding(groups, at)];
        const Edge pair = Edge::between(groups.values[at], group[random.below(group.size())]);
        if (pair.first != pair.second && !containsEdge(excluded, pair)) {
            pairs.push_back(pair);
        }
    }
    return pairs;
}

} // namespace juxta
