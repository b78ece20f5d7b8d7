#include "core/interactions/interact.h"

#include "core/base/stopwatch.h"
#include "core/genes/normalise.h"
#include "core/interactions/features.h"
#include "core/learn/device.h"

namespace juxta {
namespace {

/// Of each class, for the curves. The final scores use every pair.
constexpr std::size_t mostObservedPairs = 10'000;

TenetObserver heldOutCurves(const InteractionResult& result) {
    Random random(result.run.seed);
    const auto sample = [&](const LabelledPairs& pairs) {
        return LabelledPairs{.positive = random.pick(pairs.positive, mostObservedPairs),
                             .negative = random.pick(pairs.negative, mostObservedPairs)};
    };
    const std::string mark = result.options.usePosition ? " (uses position)" : "";
    TenetObserver observer{
        .emptyHistory = {.scores = {{.key = "test_ap", .label = "Held-out AP" + mark},
                                    {.key = "near_ap", .label = "Near AP" + mark}}}};
    for (const Assessment& baseline : result.baselines) {
        observer.emptyHistory.baselines.push_back(
            {.label = baseline.label + " AP", .value = baseline.testAp});
    }
    observer.measure = [test = sample(result.split.test()),
                        near = sample(result.split.nearTest)](const LinkScorer& scorer) {
        return std::vector{rankingQuality(scorePairs(test, scorer)).averagePrecision,
                           rankingQuality(scorePairs(near, scorer)).averagePrecision};
    };
    return observer;
}

} // namespace

InteractionResult reconstructInteractions(const Dataset& dataset, const CellGraph& graph,
                                          const InteractionOptions& options, const RunOptions& run,
                                          const Job& job) {
    return reconstructInteractions(
        dataset, graph, splitEdges(dataset.cells, graph, options, run, job), options, run, job);
}

InteractionResult reconstructInteractions(const Dataset& dataset, const CellGraph& graph,
                                          EdgeSplit split, const InteractionOptions& options,
                                          const RunOptions& run, const Job& job) {
    const Stopwatch stopwatch;
    if (dataset.expression.cells.values.empty()) {
        throw InputError("No cell expresses any gene, so there is nothing to learn from. Check the "
                         "expression values.");
    }
    InteractionResult result{.options = options,
                             .run = run,
                             .graphOptions = graph.options,
                             .device = describeDevice(run),
                             .split = std::move(split)};
    job.report("Scoring the baselines");
    const Expression normalised = logNormalised(dataset.expression);
    const Matrix expression = expressionFeatures(normalised);
    result.baselines = assessBaselines(dataset.cells, expression, result.split, job);

    TenetInputs inputs{.cellFeatures = withOptionalFeatures(expression, dataset.cells, options),
                       .samples = dataset.cells.bySample(),
                       .edges = result.split.training,
                       .validation = result.split.validation};
    if (options.model.blocks.geneGraph) {
        const InferredGenes genes = inferGenes(normalised, options, run, job);
        inputs.genes = buildGeneGraph(genes, normalised, options, run, job);
        result.genes = genes.names;
        result.completePairs = genes.completePairs;
        result.pairNotices = genes.notices;
    }
    result.fit = fitTenet(inputs, options.model, heldOutCurves(result), run, job);

    job.report("Scoring pairs");
    const PairScore score = std::cref(result.fit.scorer);
    result.model = assess("tenet", options.usePosition ? "TENET (uses position)" : "TENET", score,
                          result.split);
    result.pairs = scorePlausiblePairs(dataset.cells, graph, result.split.isHeldOut, score);
    result.threshold = sizeMatchingThreshold(result.pairs);
    result.seconds = stopwatch.seconds();
    return result;
}

} // namespace juxta
