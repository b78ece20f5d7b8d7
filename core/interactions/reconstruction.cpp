#include "core/interactions/reconstruction.h"

#include <array>

namespace juxta {

std::string nameOf(Range range) {
    return std::array{"proximal", "intermediate", "nearby"}[static_cast<int>(range)];
}

std::string nameOf(EdgeStatus status) {
    return std::array{"kept", "new", "dropped", "absent"}[static_cast<int>(status)];
}

std::vector<ScoredPair> scorePlausiblePairs(const Cells& cells, const CellGraph& graph,
                                            HoldOutRule isHeldOut, const PairScore& score) {
    std::vector<ScoredPair> pairs;
    const auto add = [&](const Edges& edges, Range range) {
        const auto before = std::ssize(pairs);
        for (const Edge edge : edges) {
            if (range != Range::Unlinked || edgeLength(cells, edge) <= graph.maxLength) {
                pairs.push_back({.cells = edge,
                                 .score = score(edge),
                                 .range = range,
                                 .heldOut = isHeldOut(edge)});
            }
        }
        std::ranges::inplace_merge(pairs, pairs.begin() + before, {}, &ScoredPair::cells);
    };
    add(graph.proximal, Range::Proximal);
    add(graph.intermediate, Range::Intermediate);
    add(without(graph.nearby, graph.intermediate), Range::Unlinked);
    return pairs;
}

const ScoredPair* findPair(const std::vector<ScoredPair>& pairs, Edge cells) {
    const auto found = std::ranges::lower_bound(pairs, cells, {}, &ScoredPair::cells);
    return found != pairs.end() && found->cells == cells ? &*found : nullptr;
}

float sizeMatchingThreshold(const std::vector<ScoredPair>& pairs) {
    std::vector<float> scores;
    std::ranges::transform(pairs, std::back_inserter(scores), &ScoredPair::score);
    const auto unlinked = std::ranges::count(pairs, Range::Unlinked, &ScoredPair::range);
    return quantile(scores, (unlinked + 0.5) / pairs.size());
}

} // namespace juxta
