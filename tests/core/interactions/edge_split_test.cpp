#include "core/interactions/edge_split.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

std::size_t overlap(const Edges& a, const Edges& b) {
    return a.size() - without(a, b).size();
}

std::vector<EdgeSplit> splitsOf(const Cells& cells, const CellGraph& graph,
                                const InteractionOptions& options, int seed = 1) {
    std::vector<EdgeSplit> splits;
    for (const Share share : heldOutShares(cells, graph, options, seed)) {
        splits.push_back(splitEdges(cells, graph, holdOutRule(cells, seed, share), options,
                                    {.seed = seed}, quietJob));
    }
    return splits;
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
            const EdgeSplit split = splitsOf(cells, graph, options, seed).front();
            const Edges negatives =
                merged(split.proximalTest.negative, split.intermediateTest.negative);

            QCOMPARE(split.proximalTest.positive.size(),
                     static_cast<std::size_t>(options.testShare * graph.proximal.size()));
            QCOMPARE(negatives.size(),
                     split.proximalTest.positive.size() + split.intermediateTest.positive.size());
            QCOMPARE(split.nearTest.negative.size(), split.proximalTest.positive.size());
            QCOMPARE(overlap(split.testedPairs(), split.known.all()), 0U);
            QCOMPARE(overlap(negatives, merged(graph.proximal, graph.intermediate)), 0U);
            QCOMPARE(overlap(split.nearTest.negative, graph.proximal), 0U);
            QVERIFY(split.nearbyNonEdges.empty());
        }
    }

    void foldsHoldOutEveryPairOnce() {
        const Cells cells = randomCells(500, 1);
        const CellGraph graph = buildCellGraph(cells, {}, {}, quietJob);
        const std::vector<EdgeSplit> splits = splitsOf(cells, graph, {.folds = 4});
        QCOMPARE(splits.size(), 4U);
        for (const Edge pair : merged(merged(graph.proximal, graph.intermediate), graph.nearby)) {
            QCOMPARE(std::ranges::count_if(
                         splits, [&](const EdgeSplit& split) { return split.isHeldOut(pair); }),
                     1);
        }
        for (const EdgeSplit& split : splits) {
            VERIFY_NEAR(split.proximalTest.positive.size(), graph.proximal.size() / 4.0, 1);
            QVERIFY(!split.nearbyNonEdges.empty());
            QCOMPARE(
                filtered(merged(split.known.all(), split.nearbyNonEdges), split.isHeldOut).size(),
                0U);
        }
    }

    void holdsOutTheSameCellsInAnyRowOrder() {
        const Cells cells = randomCells(50, 1);
        Cells reversed = cells;
        std::ranges::reverse(reversed.ids);
        const HoldOutRule rule = holdOutRule(cells, 1);
        const HoldOutRule other = holdOutRule(reversed, 1);
        for (std::uint32_t cell = 1; cell < 50; ++cell) {
            QCOMPARE(other.place(Edge::between(49, 49 - cell)), rule.place(Edge::between(0, cell)));
            QCOMPARE_NE(holdOutRule(cells, 2).place(Edge::between(0, cell)),
                        rule.place(Edge::between(0, cell)));
        }
    }

    void noiseTouchesOnlyTrainingEdges() {
        const Cells cells = randomCells(2000, 1);
        const CellGraph graph = buildCellGraph(cells, paperGraph(), {}, quietJob);
        const EdgeSplit clean = splitsOf(cells, graph, {.testShare = 0.5}).front();
        const EdgeSplit noisy =
            splitsOf(cells, graph, {.testShare = 0.5, .falseEdges = 0.5, .missingEdges = 0.2})
                .front();
        const double real = overlap(noisy.known.proximal, graph.proximal);
        QCOMPARE(noisy.proximalTest.positive, clean.proximalTest.positive);
        VERIFY_NEAR(real / clean.known.proximal.size(), 0.8, 0.001);
        VERIFY_NEAR(noisy.known.proximal.size() / real, 1.5, 0.05);
    }

    void refusesAGraphThatIsTooSmall() {
        const Cells cells = randomCells(6, 1);
        VERIFY_REFUSED(splitsOf(cells, buildCellGraph(cells, {}, {}, quietJob), {}),
                       "at least 5 are needed");
    }
};

JUXTA_SUITE(EdgeSplitTest)

} // namespace juxta::test

#include "edge_split_test.moc"
