#include "core/interactions/interact.h"

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/interactions/cost.h"
#include "core/interactions/fitting.h"
#include "core/interactions/learning_curves.h"
#include "core/interactions/model_file.h"
#include "core/interactions/pair_cues.h"
#include "core/learn/device.h"

namespace juxta {
namespace {

InteractionModel untrainedModel(const Cells& cells, const CellGraph& graph,
                                const PreparedCells& prepared, const std::vector<Share>& shares,
                                const InteractionOptions& options, RunOptions run) {
    InteractionModel model{.options = options,
                           .graphOptions = graph.options,
                           .seed = run.seed,
                           .featureGenes = prepared.featureGenes};
    if (options.useCellTypes) {
        model.featureTypes = cells.types.names;
    }
    if (options.model.blocks.geneGraph) {
        model.networkGenes = prepared.genes->chosen;
    }
    for (const Share share : shares) {
        model.folds.push_back({.heldOut = share, .tenet = model.newTenet(run)});
        ++run.seed;
    }
    return model;
}

Study studyFor(const InteractionModel& model, const Cells& cells, const CellGraph& graph,
               const PreparedCells& prepared, const RunOptions& run, const Job& job) {
    Study study{.cells = &cells,
                .graph = &graph,
                .options = model.options,
                .run = run,
                .tissue = tissueFor(model, cells, prepared, run, job),
                .splits = std::vector<EdgeSplit>(model.folds.size())};
    const HoldOutRule anyRule = holdOutRule(cells, model.seed);
    forEachFold(study, "Holding out edges", job, [&](std::size_t fold, const Job& silent) {
        HoldOutRule rule = anyRule;
        rule.share = model.folds[fold].heldOut;
        study.splits[fold] = splitEdges(cells, graph, rule, model.options, run, silent);
    });
    return study;
}

Assessment assessModel(const InteractionOptions& options, std::span<const TestScores> folds) {
    return assess("tenet", options.usePosition ? "TENET (uses position)" : "TENET", folds);
}

/// Scores `pairs` that belong to one fold, and its tests. For the spread, every fold's model
/// scores them from that fold's edges, so that none sees the pair that it judges.
TestScores scoreFold(const InteractionModel& model, const Study& study, std::size_t fold,
                     std::span<ScoredPair> pairs, const Job& job) {
    const EdgeSplit& split = study.splits[fold];
    std::vector<ScoredPair*> own;
    Edges ownEdges;
    for (ScoredPair& pair : pairs) {
        if (!study.options.inFolds() || split.isHeldOut(pair.cells)) {
            own.push_back(&pair);
            ownEdges.push_back(pair.cells);
        }
    }
    PairCues cues(merged(ownEdges, split.testedPairs()), split.known, study.tissue,
                  study.options.model.blocks, job);
    std::vector<std::vector<float>> scores;
    scores.reserve(model.folds.size());
    for (const FoldModel& each : model.folds) {
        scores.push_back(each.calibration(cues.logits(each.tenet, each.axes, job)));
    }
    std::size_t at = 0;
    for (ScoredPair* pair : own) {
        while (cues.pairs()[at] != pair->cells) {
            ++at;
        }
        double sum = 0;
        double squares = 0;
        for (const std::vector<float>& each : scores) {
            sum += each[at];
            squares += static_cast<double>(each[at]) * each[at];
        }
        pair->score = scores[fold][at];
        pair->heldOut = split.isHeldOut(pair->cells);
        if (scores.size() > 1) {
            pair->spread = static_cast<float>(std::sqrt(
                std::max(0.0, squares - sum * sum / scores.size()) / (scores.size() - 1)));
        }
    }
    return scoreTests(split, PairScores{.pairs = cues.pairs(), .values = std::move(scores[fold])});
}

void append(TestedPairs& all, const LabelledPairs& pairs, const LabelledScores& scores) {
    std::ranges::copy(pairs.positive, std::back_inserter(all.pairs.positive));
    std::ranges::copy(pairs.negative, std::back_inserter(all.pairs.negative));
    all.scores = pooled(std::array{std::move(all.scores), scores});
}

void fillScores(InteractionResult& result, const InteractionModel& model, const Study& study,
                const Job& job) {
    result.pairs = plausiblePairs(*study.cells, *study.graph, [](Edge) { return true; });
    std::vector<TestScores> tests(model.folds.size());
    forEachFold(study, "Scoring pairs", job, [&](std::size_t fold, const Job& silent) {
        tests[fold] = scoreFold(model, study, fold, result.pairs, silent);
    });
    result.model = assessModel(study.options, tests);
    for (std::size_t fold = 0; fold < tests.size(); ++fold) {
        const EdgeSplit& split = study.splits[fold];
        result.folds.push_back(assessModel(study.options, std::span(tests).subspan(fold, 1)));
        append(result.test, split.proximalTest, tests[fold].proximal);
        append(result.test, split.intermediateTest, tests[fold].intermediate);
        append(result.nearTest, split.nearTest, tests[fold].near);
    }

    job.report("Embedding cells");
    result.embeddings = model.folds.front().tenet.embed(
        study.tissue,
        adjacencyOf(merged(study.graph->proximal, study.graph->intermediate), study.cells->size()),
        job);
    parallelFor(result.embeddings.rows, 4096, job, [&](std::size_t cell) {
        const auto row = result.embeddings[cell];
        std::ranges::transform(
            row, row.begin(),
            [length = std::sqrt(dot(row, row) + 1e-30F)](float value) { return value / length; });
    });
}

InteractionResult reconstruct(const Dataset& dataset, const CellGraph& graph,
                              const InteractionOptions& options, const RunOptions& run,
                              std::shared_ptr<const InferredGenes> stored, const Job& job) {
    const Cells& cells = dataset.cells;
    InteractionResult result{
        .run = run, .graphOptions = graph.options, .device = describeDevice(run)};
    InteractionModel model;
    PreparedCells prepared;
    if (options.modelFile.empty()) {
        const std::vector<Share> shares = heldOutShares(cells, graph, options, run.seed);
        prepared = prepareCells(dataset, options, run, job, std::move(stored));
        model = untrainedModel(cells, graph, prepared, shares, options, run);
    } else {
        model = readModel(options, run);
        result.notices = noticesOfUse(model, dataset, graph.options);
        result.run.seed = model.seed;
        prepared = prepareCellsFor(model, dataset, result.run, job, std::move(stored));
    }
    const Study study = studyFor(model, cells, graph, prepared, result.run, job);
    if (study.tissue.genes) {
        model.walkContext = study.tissue.genes->context;
        std::ranges::copy(model.networkGenes.notices, std::back_inserter(result.notices));
    }
    result.baselines = assessBaselines(study, *prepared.expression, job);
    if (options.trains()) {
        model.graphOptions = graph.options;
        result.history = fitFolds(model, study, emptyHistory(model.options, result.baselines), job);
    }
    fillScores(result, model, study, job);

    result.options = model.options;
    result.genes = prepared.genes;
    result.geneGraph = study.tissue.genes;
    result.threshold = model.threshold.value;
    result.thresholdReason =
        model.threshold.reason +
        (options.trains() ? "" : " Those pairs were in the data that it was trained on.");
    result.trained = std::make_shared<InteractionModel>(std::move(model));
    return result;
}

} // namespace

SplitScores testOnSplit(const Dataset& dataset, const CellGraph& graph,
                        const PreparedCells& prepared, const InteractionOptions& options,
                        const RunOptions& run, const Job& job) {
    const Cells& cells = dataset.cells;
    InteractionModel model = untrainedModel(
        cells, graph, prepared, heldOutShares(cells, graph, options, run.seed), options, run);
    const Study study = studyFor(model, cells, graph, prepared, run, job);
    SplitScores scores{.baselines = assessBaselines(study, *prepared.expression, job)};

    scores.history = fitFolds(
        model, study, options.noisy() ? TrainingHistory() : emptyHistory(options, scores.baselines),
        job);
    scores.model = assessModel(options, std::array{scoreFold(model, study, 0, {}, job)});
    return scores;
}

InteractionResult reconstructInteractions(const Dataset& dataset, const CellGraph& graph,
                                          const InteractionOptions& options, const RunOptions& run,
                                          const Job& job,
                                          const std::shared_ptr<const InferredGenes>& stored) {
    const Stopwatch stopwatch;
    requireMemory(estimateCost(dataset, graph.options, options).bytes,
                  "Reconstructing the interactions",
                  "Use a part of the tissue, a smaller Kp or a shorter Kir reach.");
    InteractionResult result;
    const auto notices = runOnDevice(run, [&](const RunOptions& placed) {
        result = reconstruct(dataset, graph, options, placed, stored, job);
    });
    std::ranges::copy(notices, std::back_inserter(result.notices));
    result.seconds = stopwatch.seconds();
    return result;
}

} // namespace juxta
