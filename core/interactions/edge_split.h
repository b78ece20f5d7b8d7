#pragma once

#include "core/base/random.h"
#include "core/interactions/options.h"
#include "core/spatial/cell_graph.h"

namespace juxta {

/// Holds out pairs by a hash that knows nothing of the graph, so that whatever is built from the
/// other pairs can be kept clear of them without learning which are edges.
struct HoldOutRule {
    std::uint64_t seed = 0;
    double cut = 0;

    [[nodiscard]] bool operator()(Edge pair) const { return hashToUnit(seed, pair.key()) < cut; }
};

struct EdgeSplit {
    HoldOutRule isHeldOut;

    // For the model.
    Edges training;
    LabelledPairs validation;

    // For the scores. Each has as many negatives as positives, where the tissue has so many.
    LabelledPairs proximalTest;
    LabelledPairs intermediateTest;
    LabelledPairs nearTest; ///< Proximal edges against pairs that just missed being one

    [[nodiscard]] LabelledPairs test() const {
        return {.positive = merged(proximalTest.positive, intermediateTest.positive),
                .negative = merged(proximalTest.negative, intermediateTest.negative)};
    }
};

/// Splits the proximal edges first, and builds the model's intermediate edges from the training
/// ones alone. Throws InputError when too few edges are left on either side.
EdgeSplit splitEdges(const Cells& cells, const CellGraph& graph, const InteractionOptions& options,
                     const RunOptions& run, const Job& job);

/// Removes a share of the sorted edges, then adds random pairs in proportion to those left.
Edges withNoise(Edges edges, const IndexRows& groups, const InteractionOptions& options,
                Random& random);

} // namespace juxta
