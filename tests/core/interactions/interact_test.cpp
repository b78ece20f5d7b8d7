#include "core/interactions/interact.h"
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

    void scoresPlausiblePairsAndMarksTrainingOnes() {
        const InteractionResult result = run(
            simulated(300),
            {.genesPerCell = 8, .falseEdges = 0.2, .missingEdges = 0.2, .model = {.epochs = 10}},
            {});
        const auto count = [&](EdgeStatus status) {
            return std::ranges::count(result.pairs, status, [&](const ScoredPair& pair) {
                return pair.status(result.threshold);
            });
        };
        QCOMPARE_GT(count(EdgeStatus::New), 0);
        VERIFY_NEAR(count(EdgeStatus::New), count(EdgeStatus::Dropped), 0.1 * result.pairs.size());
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
