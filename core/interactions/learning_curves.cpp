#include "core/interactions/learning_curves.h"

#include "core/interactions/pair_cues.h"

namespace juxta {
namespace {

/// Of each class and curve, over all folds. The final scores use every pair.
constexpr std::size_t mostWatchedPairs = 3500;

} // namespace

TrainingHistory emptyHistory(const InteractionOptions& options,
                             std::span<const Assessment> baselines) {
    const std::string mark = options.usePosition ? " (uses position)" : "";
    TrainingHistory history{.scores = {{.key = "test_ap", .label = "Held-out AP" + mark},
                                       {.key = "near_ap", .label = "Near AP" + mark}}};
    for (const Assessment& baseline : baselines) {
        history.baselines.push_back({.label = baseline.label + " AP", .value = baseline.testAp});
    }
    return history;
}

LearningCurves::LearningCurves(const Study& study, const EdgeSplit& split,
                               const NeighbourAxes& axes, TenetTraining& training, const Job& job) {
    Random random(study.run.seed);
    const CellBatch batch = drawBatch(study.tissue.samples, random);
    const auto within = [&](const Edges& edges) {
        return batch.edgesOf(adjacencyOf(edges, study.cells->size()));
    };
    training.watch(batch, within(split.known.all()));

    const Edges edges =
        within(merged(split.proximalTest.positive, split.intermediateTest.positive));
    // Hardly any random pair of a large tissue lies within one batch.
    const Edges nonEdges =
        batch.cells.size() == study.cells->size()
            ? merged(split.proximalTest.negative, split.intermediateTest.negative)
            : batch.uniformPairs(edges.size(),
                                 within(merged(study.graph->proximal, study.graph->intermediate)),
                                 random);
    for (const Edges& pairs :
         {edges, nonEdges, within(split.nearTest.positive), within(split.nearTest.negative)}) {
        std::ranges::copy(random.pick(pairs, mostWatchedPairs / study.splits.size()),
                          std::back_inserter(pairs_));
        ends_.push_back(pairs_.size());
    }

    Edges inTissue(pairs_.size());
    std::ranges::transform(pairs_, inTissue.begin(), [&](Edge pair) {
        return Edge{.first = batch.cells[pair.first], .second = batch.cells[pair.second]};
    });
    cues_ = PairCues(inTissue, split.known, study.tissue, study.options.model.blocks, job)
                .on(axes, job);
}

std::vector<double> LearningCurves::measure(const Tenet& tenet,
                                            const TenetTraining& training) const {
    const std::vector<float> logits = tenet.logits(training.embedWatched(), pairs_, cues_).joined();
    const auto precision = [&](std::size_t begin, std::size_t middle, std::size_t end) {
        const float* all = logits.data();
        return rankingQuality(
                   {.positive = {all + begin, all + middle}, .negative = {all + middle, all + end}})
            .averagePrecision;
    };
    return {precision(0, ends_[0], ends_[1]), precision(ends_[1], ends_[2], ends_[3])};
}

} // namespace juxta
