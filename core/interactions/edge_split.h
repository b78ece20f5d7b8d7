#pragma once

#include "core/interactions/hold_out.h"

namespace juxta {

struct LabelledPairs {
    Edges positive;
    Edges negative;
};

/// The edges that a model is shown. Both lists are sorted.
struct ShownEdges {
    Edges proximal;
    Edges intermediate;

    [[nodiscard]] Edges all() const { return merged(proximal, intermediate); }
};

struct EdgeSplit {
    HoldOutRule isHeldOut;

    // For the model. Nothing here depends on whether a held-out pair is an edge.
    ShownEdges known;
    Edges nearbyNonEdges; ///< Only in folds

    // For the scores. Each has as many negatives as positives, where the tissue has so many.
    LabelledPairs proximalTest;
    LabelledPairs intermediateTest;
    LabelledPairs nearTest; ///< Proximal edges against pairs that just missed being one

    /// Every pair of the three tests, sorted.
    [[nodiscard]] Edges testedPairs() const;
};

/// Splits the proximal edges first, and builds the model's intermediate edges from the training
/// ones alone.
EdgeSplit splitEdges(const Cells& cells, const CellGraph& graph, const HoldOutRule& isHeldOut,
                     const InteractionOptions& options, const RunOptions& run, const Job& job);

/// What `split.known` would be if the pairs of `isHidden` were held out too.
ShownEdges knownWithout(const HoldOutRule& isHidden, const EdgeSplit& split, const Cells& cells,
                        double reach, const InteractionOptions& options, const RunOptions& run,
                        const Job& job);

/// Removes a share of the sorted edges, then adds random pairs in proportion to those left.
Edges withNoise(Edges edges, const IndexRows& groups, const InteractionOptions& options,
                Random& random);

} // namespace juxta
