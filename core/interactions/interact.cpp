#include "core/interactions/interact.h"

#include "core/base/stopwatch.h"
#include "core/genes/normalise.h"
#include "core/interactions/features.h"
#include "core/learn/device.h"

namespace juxta {
namespace {

/// Of each class, for the curves. The final scores use every pair.
constexpr std::size_t mostObservedPairs = 10'000;

TenetObserver heldOutCurves(const InteractionOptions& options, const RunOptions& run,
                            const EdgeSplit& split, const std::vector<Assessment>& baselines) {
    Random random(run.seed);
    const auto sample = [&](const LabelledPairs& pairs) {
        return LabelledPairs{.positive = random.pick(pairs.positive, mostObservedPairs),
                             .negative = random.pick(pairs.negative, mostObservedPairs)};
    };
    const std::string mark = options.usePosition ? " (uses position)" : "";
    TenetObserver observer{
        .emptyHistory = {.scores = {{.key = "test_ap", .label = "Held-out AP" + mark},
                                    {.key = "near_ap", .label = "Near AP" + mark}}}};
    for (const Assessment& baseline : baselines) {
        observer.emptyHistory.baselines.push_back(
            {.label = baseline.label + " AP", .value = baseline.testAp});
    }
    observer.measure = [test = sample(split.test()),
                        near = sample(split.nearTest)](const LinkScorer& scorer) {
        return std::vector{rankingQuality(scorePairs(test, scorer)).averagePrecision,
                           rankingQuality(scorePairs(near, scorer)).averagePrecision};
    };
    return observer;
}

TenetFit fitOn(const EdgeSplit& split, const Cells& cells, const PreparedCells& prepared,
               const std::vector<Assessment>& baselines, const InteractionOptions& options,
               const RunOptions& run, const Job& job) {
    TenetInputs inputs{.cellFeatures = withOptionalFeatures(prepared.expression, cells, options),
                       .samples = cells.bySample(),
                       .edges = split.training,
                       .validation = split.validation};
    if (options.model.blocks.geneGraph) {
        inputs.genes = buildGeneGraph(*prepared.genes, options, run, job);
    }
    return fitTenet(inputs, options.model, heldOutCurves(options, run, split, baselines), run, job);
}

} // namespace

SplitScores testOnSplit(const Dataset& dataset, const CellGraph& graph,
                        const PreparedCells& prepared, const InteractionOptions& options,
                        const RunOptions& run, const Job& job) {
    const EdgeSplit split = splitEdges(dataset.cells, graph, options, run, job);
    const auto baselines = assessBaselines(dataset.cells, prepared.expression, split, job);
    const TenetFit fit = fitOn(split, dataset.cells, prepared, baselines, options, run, job);
    return {.model = assess("tenet", "TENET", std::cref(fit.scorer), split),
            .baselines = baselines,
            .history = fit.history};
}

InteractionResult reconstructInteractions(const Dataset& dataset, const CellGraph& graph,
                                          const InteractionOptions& options, const RunOptions& run,
                                          const Job& job,
                                          std::shared_ptr<const InferredGenes> stored) {
    const Stopwatch stopwatch;
    const EdgeSplit split = splitEdges(dataset.cells, graph, options, run, job);
    const PreparedCells prepared = prepareCells(dataset, options, run, job, std::move(stored));
    InteractionResult result{.options = options,
                             .run = run,
                             .graphOptions = graph.options,
                             .device = describeDevice(run),
                             .genes = prepared.genes};
    if (prepared.genes) {
        result.notices = prepared.genes->chosen.notices;
    }
    result.baselines = assessBaselines(dataset.cells, prepared.expression, split, job);
    const TenetFit fit = fitOn(split, dataset.cells, prepared, result.baselines, options, run, job);
    result.history = fit.history;
    result.embeddings = fit.scorer.embeddings;

    job.report("Scoring pairs");
    const PairScore score = std::cref(fit.scorer);
    result.model =
        assess("tenet", options.usePosition ? "TENET (uses position)" : "TENET", score, split);
    result.folds = {result.model};
    result.test = {.pairs = split.test(), .scores = scorePairs(split.test(), score)};
    result.nearTest = {.pairs = split.nearTest, .scores = scorePairs(split.nearTest, score)};
    result.pairs = scorePlausiblePairs(dataset.cells, graph, split.isHeldOut, score);
    result.threshold = sizeMatchingThreshold(result.pairs);
    result.thresholdReason =
        "At this threshold the reconstruction has as many edges as the initial graph.";
    result.seconds = stopwatch.seconds();
    return result;
}

} // namespace juxta
