#include "core/base/text.h"
#include "core/spatial/collect_edges.h"
#include "core/spatial/louvain.h"
#include "core/spatial/nearest_cells.h"
#include "core/spatial/point_index.h"

#include <atomic>

namespace juxta {
namespace {

constexpr std::size_t mostEdges = 50'000'000;
constexpr std::size_t edgesBetweenChecks = 1024;

void requireRoom(std::size_t edges) {
    if (edges > mostEdges) {
        throw InputError("This Kir reach gives more than the limit of " +
                         counted(mostEdges, "edge") + ". Choose a shorter reach.");
    }
}

std::size_t pairsIn(const IndexRows& groups) {
    std::size_t pairs = 0;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        pairs += groups[group].size() * (groups[group].size() - 1) / 2;
    }
    return pairs;
}

/// Node i of the result is node `order[i]` of the edges.
IndexRows adjacencyInOrder(const Edges& edges, std::span<const std::uint32_t> order,
                           const Job& job) {
    std::vector<std::uint32_t> places(order.size());
    for (std::uint32_t place = 0; place < order.size(); ++place) {
        places[order[place]] = place;
    }
    const auto renumber = [&](std::uint32_t edge, Edges& found) {
        found.push_back(Edge::between(places[edges[edge].first], places[edges[edge].second]));
    };
    return adjacencyOf(collectEdges(edges.size(), order.size(), job, renumber), order.size());
}

} // namespace

Edges intermediateEdges(const Cells& cells, const Edges& proximal, double reach,
                        const RunOptions& run, const Job& job) {
    if (reach == 0) {
        return {};
    }
    job.report("Finding communities");
    const std::vector<std::uint32_t> order = cellsAlongCurve(cells, job).values;
    const std::vector<Point> positions = take(cells.positions, order);
    const IndexRows adjacency = adjacencyInOrder(proximal, order, job);
    const IndexRows communities = louvainCommunities(adjacency, run.seed, job);
    if (std::isinf(reach)) {
        requireRoom(pairsIn(communities));
    }

    std::atomic<std::size_t> total = 0;
    const auto linkMembers = [&](std::uint32_t community, Edges& found) {
        forEachPairWithin(positions, communities[community], reach, [&](auto a, auto b) {
            if (std::ranges::binary_search(adjacency[a], b)) {
                return;
            }
            found.push_back(Edge::between(order[a], order[b]));
            if (found.size() % edgesBetweenChecks == 0) {
                job.throwIfCancelled();
                requireRoom(total += edgesBetweenChecks);
            }
        });
    };
    Edges edges = collectEdges(communities.size(), cells.size(), job, linkMembers);
    requireRoom(edges.size());
    return edges;
}

} // namespace juxta
