#include "core/base/parallel.h"
#include "core/interactions/interact.h"
#include "core/interactions/refined_genes.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

InteractionOptions quick(int epochs = 15) {
    return {.genesPerCell = 12, .testShare = 0.5, .model = {.epochs = epochs}};
}

InteractionResult run(const Dataset& dataset, const InteractionOptions& options,
                      const GraphOptions& graph = paperGraph(), int seed = 1) {
    return reconstructInteractions(dataset, buildCellGraph(dataset.cells, graph, {}, quietJob),
                                   options, {.seed = seed}, quietJob);
}

} // namespace

class InteractTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void heldOutPairsLeaveTheirFoldsModelUnchanged() {
        const Dataset dataset = simulated(300);
        for (const auto& [graphOptions, share] : {std::pair(paperGraph(), 0.5),
                                                  {GraphOptions(), 0.5},
                                                  {paperGraph(), 0},
                                                  {GraphOptions(), 0}}) {
            const InteractionOptions options{
                .genesPerCell = 12, .testShare = share, .folds = 2, .model = {.epochs = 15}};
            const CellGraph graph = buildCellGraph(dataset.cells, graphOptions, {}, quietJob);
            const InteractionResult first =
                reconstructInteractions(dataset, graph, options, {}, quietJob);

            // Another truth, in which every edge that the first fold holds out joins other cells.
            const HoldOutRule isHeldOut =
                holdOutRule(dataset.cells, 1, first.trained->folds[0].heldOut);
            CellGraph other = graph;
            other.proximal = filtered(graph.proximal, std::not_fn(isHeldOut));
            for (Random random(1); other.proximal.size() < graph.proximal.size();) {
                const auto ends = random.pickIndices(300, 2);
                other.proximal =
                    merged(other.proximal, filtered({Edge::between(ends[0], ends[1])}, isHeldOut));
            }
            other.intermediate = filtered(graph.intermediate, std::not_fn(isHeldOut));
            other.nearby = without(graph.nearby, other.proximal);
            const InteractionResult second =
                reconstructInteractions(dataset, other, options, {}, quietJob);

            const FoldModel& before = first.trained->folds[0];
            const FoldModel& after = second.trained->folds[0];
            QCOMPARE(after.tenet.weights(), before.tenet.weights());
            QCOMPARE(after.axes.fine.values, before.axes.fine.values);
            QCOMPARE(after.calibration.slopes, before.calibration.slopes);
            QCOMPARE_GT(first.folds[0].proximalAp, 0.8);
            VERIFY_NEAR(second.folds[0].proximalAp, 0.5, 0.1);
        }
    }

    void foldsScoreEveryPairWithCalibratedScoresAndASpread() {
        const InteractionResult result = run(
            simulated(1200), {.folds = 3, .model = {.epochs = 40, .blocks = {.geneGraph = false}}});
        QCOMPARE(result.folds.size(), 3U);
        QCOMPARE(result.history.loss.size(), 40U);
        for (const ScoredPair& pair : result.pairs) {
            QVERIFY(pair.heldOut && pair.score > 0 && pair.score < 1 && pair.spread > 0 &&
                    pair.spread < 0.5);
        }
        QCOMPARE_LT(calibrationError(result.pairs), 0.05);
        QCOMPARE_GT(result.model.nearAp, result.baselines[2].nearAp + 0.03);
        VERIFY_NEAR(result.history.scores[0].values.back(), result.model.testAp, 0.01);
    }

    void foldsGiveTheSameResultOnAnyNumberOfThreads() {
        const Dataset dataset = simulated(200);
        const InteractionOptions options{.genesPerCell = 8, .folds = 3, .model = {.epochs = 5}};
        const std::vector<float> scores = run(dataset, options).test.scores.positive;
        setThreadCount(1);
        const std::vector<float> alone = run(dataset, options).test.scores.positive;
        setThreadCount(0);
        for (std::size_t i = 0; i < scores.size(); ++i) {
            VERIFY_NEAR(alone[i], scores[i], 1e-3);
        }
    }

    void aSplitAloneGivesTheScoresOfTheWholeRun() {
        const Dataset dataset = simulated(200);
        const CellGraph graph = buildCellGraph(dataset.cells, {}, {}, quietJob);
        QCOMPARE(testOnSplit(dataset, graph, prepareCells(dataset, quick(), {}, quietJob), quick(),
                             {}, quietJob)
                     .model.testAp,
                 run(dataset, quick(), {}).model.testAp);
    }

    void trainsOnPatchesOfALargeTissue() {
        const InteractionResult result =
            run(simulated(2 * mostCellsInBatch),
                {.testShare = 0.5,
                 .model = {.epochs = 30, .blocks = {.geneGraph = false, .pairDecoder = false}}});
        QCOMPARE_GT(result.model.testAp, 0.93);
        VERIFY_NEAR(result.history.scores[0].values.back(), result.model.testAp, 0.03);
    }

    void stopsWhenTrainingDiverges() {
        InteractionOptions options = quick(60);
        options.model.learningRate = 1;
        options.model.blocks.smoothing = false;
        VERIFY_REFUSED(run(simulated(200), options), "Training diverged");
    }

    void refinedGeneNetworksFavourTheInitialLinks() {
        const InteractionResult result = run(simulated(200), quick(120));
        const Matrix refined = refinedGeneNetwork(result, 5);
        Edges links;
        for (const GeneNetworks::Link& link : result.genes->linksOf(5)) {
            links.push_back({.first = link.first, .second = link.second});
        }
        LabelledScores scores;
        for (std::uint32_t a = 0; a < refined.rows; ++a) {
            for (std::uint32_t b = a + 1; b < refined.rows; ++b) {
                VERIFY_NEAR(refined[a][b], refined[b][a], 1e-6);
                (containsEdge(links, {.first = a, .second = b}) ? scores.positive : scores.negative)
                    .push_back(refined[a][b]);
            }
        }
        QCOMPARE_GT(rankingQuality(scores).auroc, 0.85);
    }

    void positionsReachTheModelOnlyWhenAsked() {
        Dataset dataset = simulated(200);
        const CellGraph graph = buildCellGraph(dataset.cells, paperGraph(), {}, quietJob);
        InteractionOptions options = quick(5);
        const auto weights = [&] {
            return reconstructInteractions(dataset, graph, options, {}, quietJob).embeddings.values;
        };
        for (const bool usePosition : {false, true}) {
            options.usePosition = usePosition;
            const std::vector<float> before = weights();
            std::ranges::reverse(dataset.cells.positions);
            QCOMPARE(weights() != before, usePosition);
        }
    }

    void theSeedDecidesTheResult() {
        const Dataset dataset = simulated(200);
        QCOMPARE(run(dataset, quick(5)).embeddings.values,
                 run(dataset, quick(5)).embeddings.values);
        QCOMPARE_NE(run(dataset, quick(5), paperGraph(), 2).embeddings.values,
                    run(dataset, quick(5)).embeddings.values);
    }

    void beatsTheBaselinesThatDoNotSeePosition() {
        const InteractionResult result = run(simulated(800), quick(60));
        QCOMPARE_GT(result.baselines[0].testAp, 0.98);
        QCOMPARE_GT(result.model.testAp, result.baselines[1].testAp + 0.1);
        QCOMPARE_GT(result.model.testAp, result.baselines[2].testAp + 0.1);
    }

    void theThresholdKeepsTheSizeOfTheNetwork() {
        const InteractionResult result =
            run(simulated(1000), {.model = {.epochs = 10, .blocks = {.geneGraph = false}}}, {});
        const auto count = [&](EdgeStatus status) {
            return std::ranges::count(result.pairs, status, [&](const ScoredPair& pair) {
                return pair.status(result.threshold);
            });
        };
        QCOMPARE_GT(count(EdgeStatus::New), 0);
        VERIFY_NEAR(count(EdgeStatus::New), count(EdgeStatus::Dropped), 0.05 * result.pairs.size());
    }

    void runsOnOneGeneAndRefusesNone() {
        Dataset dataset{.cells = randomCells(60, 1)};
        std::vector<std::vector<float>> rows;
        std::ranges::transform(dataset.cells.positions, std::back_inserter(rows), [](Point at) {
            return std::vector{static_cast<float>(at.x - 250)};
        });
        dataset.expression = expressionOf({"A"}, rows);
        QCOMPARE_GT(run(dataset, quick()).model.testAp, 0.6);
        dataset.expression = expressionOf({"A"}, std::vector(60, std::vector{-1.0F}));
        VERIFY_REFUSED(run(dataset, quick()), "No gene varies");
    }
};

JUXTA_SUITE(InteractTest)

} // namespace juxta::test

#include "interact_test.moc"
