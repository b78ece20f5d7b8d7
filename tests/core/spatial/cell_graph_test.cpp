#include "core/spatial/neighbourhood.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

CellGraph graphOf(const Cells& cells, const GraphOptions& options = {}) {
    return buildCellGraph(cells, options, {}, quietJob);
}

} // namespace

class CellGraphTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void linksNearestCellsBothWays() {
        const Cells cells = cellsAt({{0, 0}, {1, 0}, {3, 0}, {6, 0}});
        const CellGraph graph = graphOf(cells, {.kp = 1, .kirReach = {.rule = Length::Rule::None}});
        QCOMPARE(graph.proximal, (Edges{{0, 1}, {1, 2}, {2, 3}}));
        QCOMPARE(graph.nearby, (Edges{{0, 2}, {0, 3}, {1, 3}}));
        QCOMPARE(neighbourhoodOf(2, cells, graph).proximal, (std::vector<std::uint32_t>{1, 3}));
        QCOMPARE(neighbourhoodOf(2, cells, graph).proximalRadius, 3.0);
    }

    void intermediateCellsShareACommunityWithinReach() {
        const Cells cells = cellsAt({{0, 0}, {1, 0}, {2.5, 0}, {50, 0}, {51, 0}, {53, 0}});
        QCOMPARE(graphOf(cells, {.kp = 1, .kirReach = {.rule = Length::Rule::All}}).intermediate,
                 (Edges{{0, 2}, {3, 5}}));
        QCOMPARE(graphOf(cells, {.kp = 1, .kirReach = {.rule = Length::Rule::Given, .value = 2.5}})
                     .intermediate,
                 (Edges{{0, 2}}));
    }

    void crossesNoGap() {
        Cells cells = randomCells(200, 2);
        cells.positions.back() = {5000, 5000};
        QVERIFY(neighbourhoodOf(199, cells, graphOf(cells)).proximal.empty());
        QCOMPARE(neighbourhoodOf(199, cells, graphOf(cells, paperGraph())).proximal.size(), 5U);
    }

    void keepsOverlappingSamplesApart() {
        Cells cells = randomCells(300, 3);
        cells.samples.names = {"a", "b"};
        for (int cell = 0; cell < 300; ++cell) {
            cells.samples.codes.push_back(cell % 2);
        }
        const CellGraph graph = graphOf(cells);
        for (const Edges& edges : {graph.proximal, graph.intermediate, graph.nearby}) {
            QVERIFY(!edges.empty());
            QVERIFY(std::ranges::all_of(
                edges, [](Edge edge) { return edge.first % 2 == edge.second % 2; }));
        }
    }

    void bothIndexesAgreeEvenOnAGrid() {
        std::vector<Point> grid;
        for (int row = 0; row < 25; ++row) {
            for (int column = 0; column < 25; ++column) {
                grid.push_back({1e6 + row, 1.0 * column});
            }
        }
        for (const Cells& cells : {cellsAt(grid), randomCells(1500, 4)}) {
            for (const int kp : {1, 2, 5}) {
                QCOMPARE(graphOf(cells, {.kp = kp, .index = SpatialIndex::Hnsw}).proximal,
                         graphOf(cells, {.kp = kp}).proximal);
            }
        }
    }

    void copesWithTinyAndCoincidentInputs() {
        QVERIFY(graphOf(cellsAt({{1, 1}})).proximal.empty());
        QCOMPARE(graphOf(cellsAt({{1, 1}, {2, 2}}), {.kp = 9}).proximal, (Edges{{0, 1}}));
        QCOMPARE(graphOf(cellsAt(std::vector<Point>(4)), {.kp = 1}).proximal,
                 (Edges{{0, 1}, {0, 2}, {0, 3}}));
        VERIFY_REFUSED(graphOf({}), "no cells");
    }
};

JUXTA_SUITE(CellGraphTest)

} // namespace juxta::test

#include "cell_graph_test.moc"
