#include "core/interactions/edge_split.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

std::size_t overlap(const Edges& a, const Edges& b) {
    return a.size() - without(a, b).size();
}

} // namespace

class EdgeSplitTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsHeldOutPairsFromTheModel() {
        for (int seed = 1; seed <= 8; ++seed) {
            const Cells cells = randomCells(500, seed);
            const CellGraph graph =
                buildCellGraph(cells, seed % 2 == 0 ? paperGraph() : GraphOptions(), {}, quietJob);
            const InteractionOptions options{.testShare = seed <= 4 ? 0.7 : 0.2,
                                             .falseEdges = seed % 3 == 0 ? 0.5 : 0};
            const EdgeSplit split = splitEdges(cells, graph, options, {.seed = seed}, quietJob);
            const LabelledPairs test = split.test();
            const Edges seen = merged(split.training, split.validation.positive);

            QCOMPARE(split.proximalTest.positive.size(),
                     static_cast<std::size_t>(options.testShare * graph.proximal.size()));
            QCOMPARE(test.negative.size(), test.positive.size());
            QCOMPARE(split.nearTest.negative.size(), split.proximalTest.positive.size());
            QCOMPARE(overlap(test.positive, seen) + overlap(test.negative, seen) +
                         overlap(split.nearTest.negative, seen),
                     0U);
            QCOMPARE(overlap(test.negative, merged(graph.proximal, graph.intermediate)), 0U);
            QCOMPARE(overlap(split.nearTest.negative, graph.proximal), 0U);
            QCOMPARE(overlap(split.training, split.validation.positive), 0U);
        }
    }

    void noiseTouchesOnlyTrainingEdges() {
        const Cells cells = randomCells(2000, 1);
        const CellGraph graph = buildCellGraph(cells, paperGraph(), {}, quietJob);
        const EdgeSplit clean = splitEdges(cells, graph, {.testShare = 0.5}, {}, quietJob);
        const EdgeSplit noisy = splitEdges(
            cells, graph, {.testShare = 0.5, .falseEdges = 0.5, .missingEdges = 0.2}, {}, quietJob);
        const double real = overlap(noisy.training, graph.proximal);
        QCOMPARE(noisy.test().positive, clean.test().positive);
        VERIFY_NEAR(real / clean.training.size(), 0.8, 0.02);
        VERIFY_NEAR(noisy.training.size() / real, 1.5, 0.05);
    }

    void refusesAGraphThatIsTooSmall() {
        const Cells cells = randomCells(6, 1);
        VERIFY_REFUSED(splitEdges(cells, buildCellGraph(cells, {}, {}, quietJob), {}, {}, quietJob),
                       "at least 5 are needed");
    }
};

JUXTA_SUITE(EdgeSplitTest)

} // namespace juxta::test

#include "edge_split_test.moc"
