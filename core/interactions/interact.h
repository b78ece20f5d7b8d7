#pragma once

#include "core/interactions/features.h"
#include "core/interactions/reconstruction.h"

namespace juxta {

/// Held-out pairs with their truth and the model's scores.
struct TestedPairs {
    LabelledPairs pairs;
    LabelledScores scores;
};

struct InteractionResult {
    InteractionOptions options; ///< With those that a saved model brought
    RunOptions run;
    GraphOptions graphOptions;
    std::string device;
    std::shared_ptr<const InferredGenes> genes; ///< Null without the gene graph
    std::shared_ptr<const GeneGraph> geneGraph;
    std::shared_ptr<const InteractionModel> trained;
    std::vector<std::string> notices;

    TrainingHistory history; ///< The mean over the folds. Empty when a saved model was applied
    Assessment model;        ///< On the held-out pairs of all folds together
    std::vector<Assessment> folds;
    std::vector<Assessment> baselines;
    TestedPairs test;
    TestedPairs nearTest;

    std::vector<ScoredPair> pairs;
    float threshold = 0;
    std::string thresholdReason; ///< In plain words, for the window and the exports
    Matrix embeddings;           ///< A row of unit length for each cell
    double seconds = 0;
};

/// Trains TENET in folds or on one split, or applies a saved model, and scores every plausible
/// pair. `stored` spares the inference of the gene networks.
InteractionResult reconstructInteractions(const Dataset& dataset, const CellGraph& graph,
                                          const InteractionOptions& options, const RunOptions& run,
                                          const Job& job,
                                          const std::shared_ptr<const InferredGenes>& stored = {});

struct SplitScores {
    Assessment model;
    std::vector<Assessment> baselines;
    TrainingHistory
        history; ///< With noise it has no curves, which would take a quarter of the time
};

/// One fit on one split of `options.testShare`, with the scores that reconstructInteractions()
/// would give and nothing else. Calls may run side by side in a parallelFor, with silent jobs.
SplitScores testOnSplit(const Dataset& dataset, const CellGraph& graph,
                        const PreparedCells& prepared, const InteractionOptions& options,
                        const RunOptions& run, const Job& job);

} // namespace juxta
