#include "core/spatial/cell_graph.h"

#include "core/spatial/collect_edges.h"
#include "core/spatial/nearest_cells.h"

namespace juxta {
namespace {

constexpr std::size_t nearbyRanks = 10;
/// The longest proximal edge, in median distances to the Kp-th neighbour.
constexpr double gapFactor = 4;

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

bool contains(std::span<const std::uint32_t> places, std::uint32_t place) {
    return std::ranges::find(places, place) != places.end();
}

/// Joins each cell to those after its `skipped` nearest, up to the rank `last`.
Edges edgesOfRanks(const NearestCells& nearest, std::size_t skipped, std::size_t last,
                   double maxLength, const Job& job) {
    const auto ranked = [&](std::uint32_t place) {
        const auto all = nearest.of(place);
        return all.first(std::min(last, all.size())).subspan(std::min(skipped, all.size()));
    };
    return collectEdges(nearest.size(), nearest.size(), job,
                        [&](std::uint32_t place, Edges& found) {
                            for (const std::uint32_t other : ranked(place)) {
                                // Most pairs are mutual, and listing those once halves the sorting.
                                if (nearest.length(place, other) <= maxLength &&
                                    (place < other || !contains(ranked(other), place))) {
                                    found.push_back(nearest.edge(place, other));
                                }
                            }
                        });
}

/// Everything but the intermediate edges. The nearby pairs still include proximal ones.
CellGraph proximalGraph(const Cells& cells, const GraphOptions& options, NearbyPairs nearby,
                        const Job& job) {
    if (cells.size() == 0) {
        throw InputError("This data set has no cells yet. Segment its transcripts first.");
    }
    job.report("Finding proximal cells");
    const auto kp = static_cast<std::size_t>(options.kp);
    const bool looksFurther =
        nearby == NearbyPairs::Listed || options.kirReach.rule == Length::Rule::Automatic;
    const NearestCells nearest(cells, looksFurther ? kp + nearbyRanks : kp, options.index, job);
    CellGraph graph{.options = options,
                    .maxLength = resolve(options.maxLength, gapFactor * nearest.usualDistance(kp),
                                         Box::infinity),
                    .usualReach = looksFurther ? nearest.usualDistance(kp + nearbyRanks) : 0};
    graph.reach = resolve(options.kirReach, graph.usualReach, 0);
    graph.proximal = edgesOfRanks(nearest, 0, kp, graph.maxLength, job);
    if (nearby == NearbyPairs::Listed) {
        graph.nearby = edgesOfRanks(nearest, kp, kp + nearbyRanks, Box::infinity, job);
    }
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
                         const Job& job, NearbyPairs nearby) {
    CellGraph graph = proximalGraph(cells, options, nearby, job);
    graph.nearby = without(graph.nearby, graph.proximal);
    graph.intermediate = intermediateEdges(cells, graph.proximal, graph.reach, run, job);
    return graph;
}

CellGraph adoptCellGraph(const Cells& cells, Edges edges, GraphOptions options, const Job& job) {
    options.kirReach = {.rule = Length::Rule::None};
    options.maxLength = {.rule = Length::Rule::None};
    CellGraph graph = proximalGraph(cells, options, NearbyPairs::Listed, job);
    graph.nearby = without(graph.nearby, edges);
    graph.proximal = std::move(edges);
    return graph;
}

} // namespace juxta
