#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/spatial/neighbourhood.h"
#include "core/spatial/point_index.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

CellGraph graphOf(const Cells& cells, const GraphOptions& options = {}) {
    return buildCellGraph(cells, options, {}, quietJob);
}

/// Each cell with those of the ranks from `first` up to `end`, by comparing all pairs.
Edges pairsOfRanks(const Cells& cells, std::size_t first, std::size_t end) {
    Edges edges;
    for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
        std::vector<Neighbour> others;
        for (std::uint32_t other = 0; other < cells.size(); ++other) {
            if (other != cell) {
                others.push_back(
                    {squaredDistance(cells.positions[cell], cells.positions[other]), other});
            }
        }
        std::ranges::sort(others, NearerFirst{cells.positions});
        for (std::size_t rank = first; rank < end; ++rank) {
            edges.push_back(Edge::between(cell, others[rank].index));
        }
    }
    sortUnique(edges);
    return edges;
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

    void agreesWithAllPairsDespiteTiesAndCoincidentCells() {
        Cells cells = randomCells(1200, 5);
        for (Point& position : cells.positions) {
            position = {std::round(position.x / 15), std::round(position.y / 15)};
        }
        const CellGraph graph = graphOf(cells, paperGraph());
        QCOMPARE(graph.proximal, pairsOfRanks(cells, 0, 5));
        QCOMPARE(graph.nearby, without(pairsOfRanks(cells, 5, 15), graph.proximal));
    }

    void omittingNearbyPairsChangesNoEdge() {
        const Cells cells = randomCells(500, 6);
        for (const GraphOptions& options : {GraphOptions(), paperGraph()}) {
            const CellGraph graph =
                buildCellGraph(cells, options, {}, quietJob, NearbyPairs::Omitted);
            QVERIFY(graph.nearby.empty());
            QCOMPARE(graph.proximal, graphOf(cells, options).proximal);
            QCOMPARE(graph.intermediate, graphOf(cells, options).intermediate);
        }
    }

    void theOrderOfRowsChangesNoIntermediateEdge() {
        const Cells cells = randomCells(3000, 7);
        const std::vector<std::uint32_t> order = Random(1).pickIndices(3000, 3000);
        Edges edges = graphOf(cellsAt(take(cells.positions, order)), {.kp = 5}).intermediate;
        for (Edge& edge : edges) {
            edge = Edge::between(order[edge.first], order[edge.second]);
        }
        sortUnique(edges);
        QCOMPARE_GT(edges.size(), 3000U);
        QCOMPARE(edges, graphOf(cells, {.kp = 5}).intermediate);
    }

    void intermediateEdgesMayBeFoundSideBySide() {
        const Cells cells = randomCells(3000, 8);
        const CellGraph graph = graphOf(cells, {.kp = 5});
        const auto ofSeed = [&](std::size_t seed) {
            return intermediateEdges(cells, graph.proximal, graph.reach,
                                     {.seed = static_cast<int>(seed)}, quietJob);
        };
        std::vector<Edges> found(6);
        parallelFor(found.size(), 1, quietJob,
                    [&](std::size_t seed) { found[seed] = ofSeed(seed); });
        for (std::size_t seed = 0; seed < found.size(); ++seed) {
            QCOMPARE(found[seed], ofSeed(seed));
        }
        QVERIFY(found[0] != found[1]);
    }

    void refusesAReachThatJoinsTooManyPairs() {
        Edges star;
        for (std::uint32_t cell = 1; cell < 20'000; ++cell) {
            star.push_back({0, cell});
        }
        for (const double reach : {1000.0, Box::infinity}) {
            VERIFY_REFUSED(intermediateEdges(randomCells(20'000, 9), star, reach, {}, quietJob),
                           "shorter reach");
        }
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
