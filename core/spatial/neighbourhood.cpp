#include "core/spatial/neighbourhood.h"

namespace juxta {

Neighbourhood neighbourhoodOf(std::uint32_t cell, const Cells& cells, const CellGraph& graph) {
    const auto away = [&](std::uint32_t other) {
        return edgeLength(cells, Edge::between(cell, other));
    };
    const auto partners = [&](const Edges& edges) {
        std::vector<std::uint32_t> found;
        // Counting has no branches, and so passes over millions of edges in vectors.
        constexpr std::size_t block = 1024;
        for (std::size_t start = 0; start < edges.size(); start += block) {
            const auto some =
                std::span(edges).subspan(start, std::min(block, edges.size() - start));
            int ends = 0;
            for (const Edge& edge : some) {
                ends +=
                    static_cast<int>(edge.first == cell) + static_cast<int>(edge.second == cell);
            }
            for (const Edge edge : ends > 0 ? some : some.first(0)) {
                if (edge.first == cell || edge.second == cell) {
                    found.push_back(edge.first == cell ? edge.second : edge.first);
                }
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
