#pragma once

#include "core/interactions/reconstruction.h"

namespace juxta {

struct InteractionResult {
    InteractionOptions options;
    RunOptions run;
    GraphOptions graphOptions;
    std::string device;
    std::vector<std::string> genes;
    std::size_t completePairs = 0;        ///< Ligand-receptor pairs among `genes`
    std::vector<std::string> pairNotices; ///< What was chosen or left out of their table

    EdgeSplit split;
    TenetFit fit;
    Assessment model;
    std::vector<Assessment> baselines;

    std::vector<ScoredPair> pairs;
    float threshold = 0;
    double seconds = 0;
};

/// Trains TENET on part of the graph, tests it on the rest, and scores every plausible pair.
InteractionResult reconstructInteractions(const Dataset& dataset, const CellGraph& graph,
                                          const InteractionOptions& options, const RunOptions& run,
                                          const Job& job);

/// The same on a split that the caller made.
InteractionResult reconstructInteractions(const Dataset& dataset, const CellGraph& graph,
                                          EdgeSplit split, const InteractionOptions& options,
                                          const RunOptions& run, const Job& job);

} // namespace juxta
