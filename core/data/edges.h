#pragma once

#include "core/data/ragged.h"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace juxta {

/// An unordered pair, held with first < second.
struct Edge {
    std::uint32_t first = 0;
    std::uint32_t second = 0;

    static Edge between(std::uint32_t a, std::uint32_t b) {
        return {.first = std::min(a, b), .second = std::max(a, b)};
    }
    [[nodiscard]] std::uint64_t key() const { return (std::uint64_t{first} << 32) | second; }
    auto operator<=>(const Edge&) const = default;
};

using Edges = std::vector<Edge>;

inline void sortUnique(Edges& edges) {
    std::ranges::sort(edges, {}, &Edge::key);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
}

inline bool containsEdge(const Edges& sorted, Edge edge) {
    return std::ranges::binary_search(sorted, edge.key(), {}, &Edge::key);
}

/// The union of two sorted lists.
inline Edges merged(const Edges& a, const Edges& b) {
    Edges result;
    std::ranges::set_union(a, b, std::back_inserter(result));
    return result;
}

/// The edges of one sorted list that are not in another.
inline Edges without(const Edges& a, const Edges& b) {
    Edges result;
    std::ranges::set_difference(a, b, std::back_inserter(result));
    return result;
}

/// Each node's neighbours, which are ascending when the edges are sorted.
inline IndexRows adjacencyOf(std::span<const Edge> edges, std::size_t nodeCount) {
    return IndexRows::gather(nodeCount, [&](const auto& add) {
        for (const Edge edge : edges) {
            add(edge.first, edge.second);
            add(edge.second, edge.first);
        }
    });
}

} // namespace juxta
