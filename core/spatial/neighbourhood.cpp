#include "core/spatial/neighbourhood.h"

namespace juxta {

Neighbourhood neighbourhoodOf(std::uint32_t cell, const Cells& cells, const CellGraph& graph) {
    const auto away = [&](std::uint32_t other) {
        return edgeLength(cells, Edge::between(cell, other));
    };
    const auto partners = [&](const Edges& edges) {
        std::vector<std::uint32_t> found;
        for (const Edge edge : edges) {
            if (edge.first == cell || edge.second == cell) {
                found.push_back(edge.first == cell ? edge.second : edge.first);
            }
        }
        std::ranges::stable_sort(found, {}, away);
        return found;
    };
    const auto farthest = [&](const auto& found) { return found.empty() ? 0 : away(found.back()); };

    Neighbourhood result{.proximal = partners(graph.proximal),
                         .intermediate = partners(graph.intermediate)};
    result.proximalRadius = farthest(result.proximal);
    result.intermediateRadius =
        std::isinf(graph.reach) ? farthest(result.intermediate) : graph.reach;
    return result;
}

} // namespace juxta
