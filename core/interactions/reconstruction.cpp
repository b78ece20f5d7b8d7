#include "core/interactions/reconstruction.h"

#include <array>

namespace juxta {

std::string scoreMeaning(const InteractionOptions& options) {
    return std::string("The score is how strongly expression and the rest of the network predict "
                       "that two cells are linked in the spatial graph, ") +
           (options.inFolds() ? "as the chance that a nearby pair is linked."
                              : "as the chance that a pair is an edge rather than a random pair.") +
           " It has no direction and is not a measurement of signalling.";
}

std::string splitMeaning(const InteractionOptions& options) {
    return options.inFolds() ? "Each pair is scored by the model of the fold that held it out. The "
                               "spread is the standard deviation of "
                               "its score between the models of all folds, each shown the network "
                               "without that pair."
                             : "The model was not told whether a held-out pair is an edge. It was "
                               "shown the other pairs, whose scores are therefore no test of it.";
}

std::string nameOf(Range range) {
    return std::array{"proximal", "intermediate", "nearby"}[static_cast<int>(range)];
}

std::string nameOf(EdgeStatus status) {
    return std::array{"kept", "new", "dropped", "absent"}[static_cast<int>(status)];
}

std::vector<ScoredPair> plausiblePairs(const Cells& cells, const CellGraph& graph,
                                       const std::function<bool(Edge)>& isChosen) {
    std::vector<ScoredPair> pairs;
    const auto add = [&](const Edges& edges, Range range) {
        const auto before = std::ssize(pairs);
        for (const Edge edge : edges) {
            if (isChosen(edge) &&
                (range != Range::Unlinked || edgeLength(cells, edge) <= graph.maxLength)) {
                pairs.push_back({.cells = edge, .range = range});
            }
        }
        std::ranges::inplace_merge(pairs, pairs.begin() + before, {}, &ScoredPair::cells);
    };
    add(graph.proximal, Range::Proximal);
    add(graph.intermediate, Range::Intermediate);
    add(without(graph.nearby, graph.intermediate), Range::Unlinked);
    return pairs;
}

double calibrationError(std::span<const ScoredPair> pairs) {
    std::array<double, 10> excess{};
    for (const ScoredPair& pair : pairs) {
        excess[std::min<std::size_t>(pair.score * excess.size(), excess.size() - 1)] +=
            pair.score - (pair.range == Range::Unlinked ? 0 : 1);
    }
    return std::transform_reduce(excess.begin(), excess.end(), 0.0, std::plus(),
                                 [](double gap) { return std::abs(gap); }) /
           pairs.size();
}

const ScoredPair* findPair(const std::vector<ScoredPair>& pairs, Edge cells) {
    const auto found = std::ranges::lower_bound(pairs, cells, {}, &ScoredPair::cells);
    return found != pairs.end() && found->cells == cells ? &*found : nullptr;
}

} // namespace juxta
