#include "core/spatial/cell_graph.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/spatial/communities.h"
#include "core/spatial/hnsw.h"
#include "core/spatial/point_index.h"

#include <atomic>

namespace juxta {
namespace {

constexpr std::size_t nearbyRanks = 10;
/// The longest proximal edge, in median distances to the Kp-th neighbour.
constexpr double gapFactor = 4;
constexpr std::size_t mostIntermediateEdges = 50'000'000;

using NeighbourLists = std::vector<std::vector<Neighbour>>;

NeighbourLists searchExactly(const std::vector<Point>& points, std::size_t count, const Job& job) {
    const PointIndex index(points);
    NeighbourLists lists(points.size());
    parallelFor(points.size(), 1024, job, [&](std::size_t i) {
        lists[i].resize(count);
        lists[i].resize(index.nearest(points[i], lists[i]).size());
    });
    return lists;
}

/// Asks for spare neighbours and ranks them exactly, so that rounding and ties fall as they do
/// in the exact search.
NeighbourLists searchByHnsw(const std::vector<Point>& points, std::size_t count, const Job& job) {
    Matrix coordinates(points.size(), 2);
    for (std::size_t i = 0; i < points.size(); ++i) {
        coordinates[i][0] = static_cast<float>(points[i].x - points.front().x);
        coordinates[i][1] = static_cast<float>(points[i].y - points.front().y);
    }
    const IndexRows found = hnswNearest(coordinates, coordinates, count + 16, job);
    NeighbourLists lists(points.size());
    parallelFor(points.size(), 1024, job, [&](std::size_t i) {
        for (const std::uint32_t other : found[i]) {
            lists[i].push_back(
                {.squaredDistance = squaredDistance(points[i], points[other]), .index = other});
        }
        std::ranges::sort(lists[i], NearerFirst{points});
    });
    return lists;
}

/// The `count` nearest other cells of the same sample, nearest first.
NeighbourLists nearestCells(const Cells& cells, std::size_t count, SpatialIndex index,
                            const Job& job) {
    NeighbourLists result(cells.size());
    const IndexRows samples = cells.bySample();
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        const auto members = samples[sample];
        const auto search = index == SpatialIndex::Exact ? searchExactly : searchByHnsw;
        NeighbourLists lists = search(take(cells.positions, members), count + 1, job);
        for (std::uint32_t i = 0; i < members.size(); ++i) {
            std::erase_if(lists[i], [i](const Neighbour& found) { return found.index == i; });
            lists[i].resize(std::min(count, lists[i].size()));
            for (Neighbour& found : lists[i]) {
                found.index = members[found.index];
            }
            result[members[i]] = std::move(lists[i]);
        }
    }
    return result;
}

/// The median distance to the neighbour of a rank, counted from 1, passing over coincident cells.
double usualDistance(const NeighbourLists& lists, std::size_t rank) {
    std::vector<double> squares;
    for (const auto& list : lists) {
        const double squared =
            list.empty() ? 0 : list[std::min(rank, list.size()) - 1].squaredDistance;
        if (squared > 0) {
            squares.push_back(squared);
        }
    }
    return std::sqrt(median(squares));
}

double resolve(Length length, double automatic, double none) {
    switch (length.rule) {
    case Length::Rule::Automatic:
        return automatic;
    case Length::Rule::Given:
        return length.value;
    case Length::Rule::None:
        return none;
    case Length::Rule::All:
        break;
    }
    return Box::infinity;
}

/// Everything but the intermediate edges.
CellGraph proximalGraph(const Cells& cells, const GraphOptions& options, const Job& job) {
    if (cells.size() == 0) {
        throw InputError("This data set has no cells yet. Segment its transcripts first.");
    }
    job.report("Finding proximal cells");
    const auto kp = static_cast<std::size_t>(options.kp);
    const NeighbourLists lists = nearestCells(cells, kp + nearbyRanks, options.index, job);
    CellGraph graph{.options = options,
                    .maxLength = resolve(options.maxLength, gapFactor * usualDistance(lists, kp),
                                         Box::infinity),
                    .usualReach = usualDistance(lists, kp + nearbyRanks)};
    graph.reach = resolve(options.kirReach, graph.usualReach, 0);
    for (std::uint32_t cell = 0; cell < lists.size(); ++cell) {
        for (std::size_t rank = 0; rank < lists[cell].size(); ++rank) {
            const auto [squared, other] = lists[cell][rank];
            if (rank >= kp) {
                graph.nearby.push_back(Edge::between(cell, other));
            } else if (std::sqrt(squared) <= graph.maxLength) {
                graph.proximal.push_back(Edge::between(cell, other));
            }
        }
    }
    sortUnique(graph.proximal);
    sortUnique(graph.nearby);
    return graph;
}

} // namespace

Settings settingsOf(GraphOptions& options) {
    return {{.key = "kp",
             .aliases = "-k",
             .label = "Proximal cells (Kp)",
             .help = "How many nearest cells are taken to touch each cell.",
             .target = &options.kp,
             .minimum = 1,
             .maximum = 30,
             .everyday = true},
            {.key = "kir-reach",
             .label = "Kir reach",
             .help = "How far intermediate-range cells of the same community may lie. Automatic is "
                     "the usual distance to the (Kp + 10)th nearest cell.",
             .target = &options.kirReach,
             .allowsAll = true,
             .everyday = true},
            {.key = "max-length",
             .label = "Longest contact",
             .help = "Proximal edges are not drawn across a wider gap. Automatic is four times the "
                     "usual distance to the Kp-th nearest cell.",
             .target = &options.maxLength},
            {.key = "index",
             .label = "Search",
             .help = "How nearest cells are found. HNSW is the paper's method, and is slower for "
                     "the same edges.",
             .target = Choice::of(options.index, {{"exact", "Exact"}, {"hnsw", "HNSW"}})}};
}

CellGraph buildCellGraph(const Cells& cells, const GraphOptions& options, const RunOptions& run,
                         const Job& job) {
    CellGraph graph = proximalGraph(cells, options, job);
    graph.nearby = without(graph.nearby, graph.proximal);
    graph.intermediate = intermediateEdges(cells, graph.proximal, graph.reach, run, job);
    return graph;
}

CellGraph adoptCellGraph(const Cells& cells, Edges edges, GraphOptions options, const Job& job) {
    options.kirReach = {.rule = Length::Rule::None};
    options.maxLength = {.rule = Length::Rule::None};
    CellGraph graph = proximalGraph(cells, options, job);
    graph.nearby = without(graph.nearby, edges);
    graph.proximal = std::move(edges);
    return graph;
}

Edges intermediateEdges(const Cells& cells, const Edges& proximal, double reach,
                        const RunOptions& run, const Job& job) {
    if (reach == 0) {
        return {};
    }
    job.report("Finding communities");
    const IndexRows communities = louvainCommunities(proximal, cells.size(), run.seed, job);
    const auto requireRoom = [](std::size_t edges) {
        if (edges > mostIntermediateEdges) {
            throw InputError("This Kir reach gives more than the limit of " +
                             counted(mostIntermediateEdges, "edge") + ". Choose a shorter reach.");
        }
    };
    if (std::isinf(reach)) {
        std::size_t pairs = 0;
        for (std::size_t community = 0; community < communities.size(); ++community) {
            pairs += communities[community].size() * (communities[community].size() - 1) / 2;
        }
        requireRoom(pairs);
    }

    std::vector<std::vector<std::uint32_t>> later(cells.size());
    std::atomic<std::size_t> total = 0;
    parallelFor(communities.size(), 4, job, [&](std::size_t community) {
        const auto members = communities[community];
        const PointIndex index(take(cells.positions, members));
        for (const std::uint32_t cell : members) {
            for (const std::uint32_t other : index.within(cells.positions[cell], reach)) {
                if (members[other] > cell) {
                    later[cell].push_back(members[other]);
                }
            }
            std::ranges::sort(later[cell]);
            requireRoom(total += later[cell].size());
        }
    });
    Edges edges;
    edges.reserve(total);
    for (std::uint32_t cell = 0; cell < later.size(); ++cell) {
        for (const std::uint32_t other : later[cell]) {
            edges.push_back({.first = cell, .second = other});
        }
    }
    return without(edges, proximal);
}

} // namespace juxta
