#include "core/learn/cell_batches.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class CellBatchesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSmallTissueIsOneBatch() {
        Random random(1);
        const CellBatch batch = drawBatch(groupByLabel(std::vector{1, 0, 1, 1}, 2), random);
        QCOMPARE(batch.cells, (std::vector<std::uint32_t>{0, 1, 2, 3}));
        QCOMPARE(batch.samples[1].size(), 3U);
    }

    void patchesReachEveryPartAndTheirPairsAreAsFarAsUniformOnes() {
        constexpr std::size_t cells = 50'000;
        const IndexRows samples = groupByLabel(std::vector<std::int32_t>(cells), 1);
        Random random(1);
        std::vector<bool> seen(cells);
        double close = 0;
        double pairs = 0;
        for (int draw = 0; draw < 200; ++draw) {
            const CellBatch batch = drawBatch(samples, random);
            QCOMPARE_LE(batch.cells.size(), mostCellsInBatch);
            std::ranges::for_each(batch.cells, [&](auto cell) { seen[cell] = true; });
            for (const Edge pair : batch.uniformPairs(500, {}, random)) {
                close += batch.cells[pair.second] - batch.cells[pair.first] <= 100 ? 1 : 0;
                ++pairs;
            }
        }
        QCOMPARE_GT(std::ranges::count(seen, true), 0.99 * cells);
        VERIFY_NEAR(close / pairs, 200.0 / cells, 0.002);
    }

    void aHaloGrowsHopByHopAndKeepsItsEdges() {
        const IndexRows path =
            adjacencyOf(Edges{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 6}}, 7);
        const CellBatch batch = withHalo(std::array{4U}, path, 2, 100);
        QCOMPARE(batch.cells, (std::vector<std::uint32_t>{2, 3, 4, 5, 6}));
        QCOMPARE(batch.edgesOf(path), (Edges{{0, 1}, {1, 2}, {2, 3}, {3, 4}}));
        QCOMPARE(withHalo(std::array{4U}, path, 2, 3).cells, (std::vector<std::uint32_t>{3, 4, 5}));
    }
};

JUXTA_SUITE(CellBatchesTest)

} // namespace juxta::test

#include "cell_batches_test.moc"
