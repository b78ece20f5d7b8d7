#include "core/interactions/edge_split.h"

#include "core/data/random_pairs.h"

namespace juxta {
namespace {

Edges sortedPick(Edges edges, std::size_t count, Random& random) {
    edges = random.pick(std::move(edges), count);
    sortUnique(edges);
    return edges;
}

Edges distinctRandomPairs(const IndexRows& groups, std::size_t count, const Edges& excluded,
                          Random& random) {
    Edges pairs;
    for (int round = 0; round < 8 && pairs.size() < count; ++round) {
        Edges more = randomPairs(groups, 2 * (count - pairs.size()), excluded, random);
        sortUnique(more);
        pairs = merged(pairs, more);
    }
    return sortedPick(std::move(pairs), count, random);
}

/// Moves a sample out of the sorted `edges`.
Edges setAside(Edges& edges, std::size_t count, Random& random) {
    Edges aside = sortedPick(edges, count, random);
    edges = without(edges, aside);
    return aside;
}

/// The options' noise on edges that `isHidden` has thinned, with false edges only where it allows.
template <typename Hidden>
Edges keptWithNoise(const Edges& edges, const Hidden& isHidden, Share heldOut, const Cells& cells,
                    InteractionOptions options, Random random) {
    // More false edges are drawn, to make up for those that fall on held-out pairs.
    options.falseEdges /= 1 - (heldOut.to - heldOut.from);
    const auto isKept = std::not_fn(isHidden);
    return filtered(withNoise(filtered(edges, isKept), cells.bySample(), options, random), isKept);
}

template <typename Hidden>
ShownEdges withIntermediate(Edges proximal, const Hidden& isHidden, Share heldOut,
                            const Cells& cells, double reach, const InteractionOptions& options,
                            const RunOptions& run, const Job& job) {
    Edges intermediate =
        without(keptWithNoise(intermediateEdges(cells, proximal, reach, run, job), isHidden,
                              heldOut, cells, options, Random(run.seed + 3)),
                proximal);
    return {.proximal = std::move(proximal), .intermediate = std::move(intermediate)};
}

void fillTests(EdgeSplit& split, const Cells& cells, const CellGraph& graph,
               const RunOptions& run) {
    Random random(run.seed + static_cast<std::uint64_t>(1e15 * split.isHeldOut.share.to));
    split.proximalTest.positive = filtered(graph.proximal, split.isHeldOut);
    split.intermediateTest.positive = filtered(graph.intermediate, split.isHeldOut);
    const std::size_t proximal = split.proximalTest.positive.size();
    const std::size_t all = proximal + split.intermediateTest.positive.size();

    const Edges excluded = merged(merged(graph.proximal, graph.intermediate), split.known.all());
    Edges negatives = distinctRandomPairs(cells.bySample(), all, excluded, random);
    split.proximalTest.negative =
        setAside(negatives, negatives.size() * proximal / std::max<std::size_t>(all, 1), random);
    split.intermediateTest.negative = std::move(negatives);

    split.nearTest.negative = sortedPick(filtered(graph.nearby, split.isHeldOut), proximal, random);
    split.nearTest.positive =
        sortedPick(split.proximalTest.positive, split.nearTest.negative.size(), random);
}

} // namespace

Edges EdgeSplit::testedPairs() const {
    Edges pairs;
    for (const LabelledPairs* test : {&proximalTest, &intermediateTest, &nearTest}) {
        pairs = merged(pairs, merged(test->positive, test->negative));
    }
    return pairs;
}

Edges withNoise(Edges edges, const IndexRows& groups, const InteractionOptions& options,
                Random& random) {
    const Edges original = edges;
    setAside(edges, std::lround(options.missingEdges * edges.size()), random);
    return merged(edges, distinctRandomPairs(groups, std::lround(options.falseEdges * edges.size()),
                                             original, random));
}

EdgeSplit splitEdges(const Cells& cells, const CellGraph& graph, const HoldOutRule& isHeldOut,
                     const InteractionOptions& options, const RunOptions& run, const Job& job) {
    EdgeSplit split{.isHeldOut = isHeldOut,
                    .known = withIntermediate(
                        keptWithNoise(graph.proximal, isHeldOut, isHeldOut.share, cells, options,
                                      Random(run.seed)),
                        isHeldOut, isHeldOut.share, cells, graph.reach, options, run, job)};
    if (options.inFolds()) {
        // Nearby pairs are chosen by position, which the paper's benchmark must not see.
        split.nearbyNonEdges =
            without(filtered(graph.nearby, std::not_fn(isHeldOut)), split.known.all());
    }
    job.throwIfCancelled();
    fillTests(split, cells, graph, run);
    return split;
}

ShownEdges knownWithout(const HoldOutRule& isHidden, const EdgeSplit& split, const Cells& cells,
                        double reach, const InteractionOptions& options, const RunOptions& run,
                        const Job& job) {
    return withIntermediate(
        filtered(split.known.proximal, std::not_fn(isHidden)),
        [&](Edge pair) { return isHidden(pair) || split.isHeldOut(pair); }, split.isHeldOut.share,
        cells, reach, options, run, job);
}

} // namespace juxta
