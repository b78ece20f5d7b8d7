#include "core/interactions/edge_split.h"

#include "core/base/text.h"
#include "core/data/random_pairs.h"

#include <format>

namespace juxta {
namespace {

constexpr double validationShare = 0.1;
constexpr std::size_t mostValidationPairs = 5000;
constexpr std::size_t fewestEdges = 5;

template <typename Keep>
Edges filtered(const Edges& edges, const Keep& keep) {
    Edges result;
    std::ranges::copy_if(edges, std::back_inserter(result), keep);
    return result;
}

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

/// Nothing here depends on whether a held-out pair is an edge.
void fillTraining(EdgeSplit& split, const Cells& cells, const CellGraph& graph,
                  const InteractionOptions& options, const RunOptions& run, const Job& job) {
    Random random(run.seed);
    const auto isKept = std::not_fn(split.isHeldOut);
    const IndexRows samples = cells.bySample();
    const Edges proximal = filtered(graph.proximal, isKept);
    const Edges clean = merged(
        proximal, filtered(intermediateEdges(cells, proximal, graph.reach, run, job), isKept));
    // Only pairs that are not held out may become false edges, so more are drawn to make up.
    InteractionOptions noise = options;
    noise.falseEdges /= 1 - split.isHeldOut.cut;
    split.training = filtered(withNoise(clean, samples, noise, random), isKept);

    const auto count =
        std::min<std::size_t>(validationShare * split.training.size(), mostValidationPairs);
    // Several negatives for each edge steady the score.
    split.validation.negative = randomPairs(samples, 5 * count, split.training, random);
    split.validation.positive = setAside(split.training, count, random);
}

void fillTests(EdgeSplit& split, const Cells& cells, const CellGraph& graph,
               const RunOptions& run) {
    Random random(run.seed + 1);
    split.proximalTest.positive = filtered(graph.proximal, split.isHeldOut);
    split.intermediateTest.positive = filtered(graph.intermediate, split.isHeldOut);
    const std::size_t proximal = split.proximalTest.positive.size();
    const std::size_t all = proximal + split.intermediateTest.positive.size();

    const Edges excluded = merged(merged(graph.proximal, graph.intermediate),
                                  merged(split.training, split.validation.positive));
    Edges negatives = distinctRandomPairs(cells.bySample(), all, excluded, random);
    split.proximalTest.negative = setAside(negatives, negatives.size() * proximal / all, random);
    split.intermediateTest.negative = std::move(negatives);

    split.nearTest.negative = sortedPick(filtered(graph.nearby, split.isHeldOut), proximal, random);
    split.nearTest.positive =
        sortedPick(split.proximalTest.positive, split.nearTest.negative.size(), random);
}

} // namespace

Edges withNoise(Edges edges, const IndexRows& groups, const InteractionOptions& options,
                Random& random) {
    const Edges original = edges;
    setAside(edges, std::lround(options.missingEdges * edges.size()), random);
    return merged(edges, distinctRandomPairs(groups, std::lround(options.falseEdges * edges.size()),
                                             original, random));
}

EdgeSplit splitEdges(const Cells& cells, const CellGraph& graph, const InteractionOptions& options,
                     const RunOptions& run, const Job& job) {
    job.report("Holding out edges");
    const auto require = [&](std::size_t edges, const char* purpose) {
        if (edges < fewestEdges) {
            throw InputError(std::format(
                "The graph of {} leaves {} for {}, and at least {} are needed. Use more cells or a "
                "larger Kp, or change the shares held out or missing.",
                counted(cells.size(), "cell"), counted(edges, "edge"), purpose, fewestEdges));
        }
    };
    EdgeSplit split{.isHeldOut = {.seed = static_cast<std::uint64_t>(run.seed)}};
    std::vector<double> hashes;
    hashes.reserve(graph.proximal.size());
    for (const Edge edge : graph.proximal) {
        hashes.push_back(hashToUnit(split.isHeldOut.seed, edge.key()));
    }
    split.isHeldOut.cut = quantile(hashes, options.testShare);
    require(std::ranges::count_if(graph.proximal, split.isHeldOut), "testing");
    fillTraining(split, cells, graph, options, run, job);
    require(split.training.size(), "training");
    job.throwIfCancelled();
    fillTests(split, cells, graph, run);
    return split;
}

} // namespace juxta
