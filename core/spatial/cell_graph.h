#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/dataset.h"
#include "core/data/edges.h"

namespace juxta {

enum class SpatialIndex : std::uint8_t { Exact, Hnsw };

struct GraphOptions {
    int kp = 2;
    Length kirReach;
    Length maxLength;
    SpatialIndex index = SpatialIndex::Exact;

    bool operator==(const GraphOptions&) const = default;
};

Settings settingsOf(GraphOptions& options);

/// The initial cell-cell graph: Algorithm 1 of the TENET protocol. All lists are sorted, and no
/// edge joins two samples.
struct CellGraph {
    Edges proximal;
    Edges intermediate;
    /// Pairs of neighbour rank Kp + 1 to Kp + 10 that are not proximal, at any length.
    Edges nearby;

    GraphOptions options;
    double maxLength = 0;  ///< Infinite for none
    double reach = 0;      ///< Zero for none, infinite for all
    double usualReach = 0; ///< What the automatic rule gives
};

/// Omitting them is quicker, and leaves `nearby` empty and `usualReach` zero unless it is used.
enum class NearbyPairs : std::uint8_t { Listed, Omitted };

CellGraph buildCellGraph(const Cells& cells, const GraphOptions& options, const RunOptions& run,
                         const Job& job, NearbyPairs nearby = NearbyPairs::Listed);

/// A graph whose proximal edges are the user's own, and which has no intermediate ones.
CellGraph adoptCellGraph(const Cells& cells, Edges edges, GraphOptions options, const Job& job);

/// Pairs within `reach` that share a Louvain community of `proximal` and are not in it. Calls may
/// run side by side in a parallelFor, with silent jobs.
Edges intermediateEdges(const Cells& cells, const Edges& proximal, double reach,
                        const RunOptions& run, const Job& job);

inline double edgeLength(const Cells& cells, Edge edge) {
    return distance(cells.positions[edge.first], cells.positions[edge.second]);
}

} // namespace juxta
