#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/cell_types/components.h"
#include "core/cell_types/embedding.h"
#include "core/segmentation/segment.h"
#include "core/simulation/simulate.h"
#include "core/spatial/point_index.h"
#include "tests/core/cell_types/agreement.h"
#include "tests/support/signalling_tissue.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Expression poissonCells(std::size_t cells, std::size_t genes,
                        const std::function<double(std::size_t cell, std::size_t gene)>& rateOf) {
    Random random(1);
    std::vector<std::string> names(genes);
    std::vector rows(cells, std::vector<float>(genes));
    for (std::size_t gene = 0; gene < genes; ++gene) {
        names[gene] = std::format("G{}", gene);
        for (std::size_t cell = 0; cell < cells; ++cell) {
            rows[cell][gene] =
                static_cast<float>(std::poisson_distribution(rateOf(cell, gene))(random.engine()));
        }
    }
    return expressionOf(std::move(names), rows);
}

QString notesOf(const ExpressionSpace& space) {
    return noticesIn({.summary = {.notices = space.notices}});
}

} // namespace

class ClusteringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsTheTypesOfTheSegmentedDemo() {
        const Dataset demo = simulateTissue({}, {}, quietJob);
        const SegmentationResult result = segment(demo, {}, {}, quietJob);
        const Dataset& cells = *result.dataset;
        const PointIndex index(demo.cells.positions);
        Labels truth;
        for (const Point position : cells.cells.positions) {
            std::array<Neighbour, 1> buffer;
            truth.codes.push_back(
                demo.cells.types.codes[index.nearest(position, buffer).front().index]);
        }
        const Labels clusters = clustersOf(cells.expression);
        QCOMPARE(clusters.names.size(), 8U);
        QCOMPARE_GT(adjustedRandIndex(truth, clusters), 0.95);
        const IndexRows members = groupByLabel(clusters.codes, 8);
        for (std::size_t cluster = 1; cluster < members.size(); ++cluster) {
            QCOMPARE_GE(members[cluster - 1].size(), members[cluster].size());
        }
        QCOMPARE(clusters.names[0], "Cluster 1");
    }

    void doesNotDivideTypesThatAreLargeOrDeeplyCounted() {
        for (const SimulationOptions& options :
             {SimulationOptions{.cells = 20'000, .cellsOnly = true},
              SimulationOptions{.cells = 3000, .density = 3, .cellsOnly = true}}) {
            const Dataset tissue = simulateTissue(options, {.seed = 5}, quietJob);
            QCOMPARE_GT(adjustedRandIndex(tissue.cells.types, clustersOf(tissue.expression)), 0.97);
        }
        const auto uniform = [](std::size_t, std::size_t gene) { return 0.5 + gene % 4; };
        QCOMPARE(clustersOf(poissonCells(5000, 100, uniform)).names.size(), 1U);
    }

    void makesNoClustersOfSpilledTranscripts() {
        const Dataset tissue = signallingTissue({.cells = 6000, .spillOver = 0.08});
        const Labels clusters = clustersOf(tissue.expression);
        QCOMPARE(clusters.names.size(), 4U);
        QCOMPARE_GT(adjustedRandIndex(tissue.cells.types, clusters), 0.97);
    }

    void resolutionMakesClustersFinerOrCoarser() {
        const Expression expression = simulated(2000).expression;
        const auto countAt = [&](double resolution) {
            return clustersOf(expression, {.resolution = resolution}).names.size();
        };
        QCOMPARE_LT(countAt(0.1), countAt(1));
        QCOMPARE_LT(countAt(1), countAt(2));
        QCOMPARE_LT(countAt(2), countAt(4));
    }

    void findsTheFewGenesThatMatterInALargePanel() {
        Labels truth;
        for (std::int32_t cell = 0; cell < 450; ++cell) {
            truth.codes.push_back(cell % 3);
        }
        const Expression expression = poissonCells(450, 3000, [](auto cell, auto gene) {
            return gene >= 2940 && gene % 3 == cell % 3 ? 3 : 0.02 * (1 + gene % 50);
        });
        VERIFY_CONTAINS(notesOf(expressionSpace(expression, {}, {}, quietJob)), "2,000 most");
        QCOMPARE_GT(adjustedRandIndex(truth, clustersOf(expression)), 0.97);
    }

    void componentsAreTheAxesOfMostVariance() {
        // Four points at 5 and at 1 from (1, 1), along (0.6, 0.8) and across it.
        const Expression points = expressionOf(
            {"A", "B", "C"}, {{4, 5, 7}, {-2, -3, 7}, {1.8F, 0.4F, 7}, {0.2F, 1.6F, 7}});
        const std::vector<std::uint32_t> all{0, 1, 2, 3};
        const Matrix components = principalComponents(points, all, 30, 1, quietJob);
        const std::vector<float> expected{5, 0, 0, 5, 0, 0, 0, 1, 0, 0, 1, 0};
        QCOMPARE(components.values.size(), expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i) {
            VERIFY_NEAR(std::abs(components.values[i]), expected[i], 1e-4);
        }
    }

    void saysWhichCellsItLeavesOut() {
        Expression expression =
            expressionOf({"A", "B"}, {{30, 2}, {0, 0}, {4, 5}, {1, 40}, {20, 20}});
        const auto spaceAt = [&](int leastCounts) {
            return expressionSpace(expression, {.leastCounts = leastCounts}, {}, quietJob);
        };
        QCOMPARE(spaceAt(0).cells, (std::vector<std::uint32_t>{0, 3, 4}));
        VERIFY_CONTAINS(notesOf(spaceAt(0)), "fewer than 10 counts: 2 of 5 cells");
        QCOMPARE(clustersOf(expression).codes[2], noLabel);
        QCOMPARE(spaceAt(41).cells.size(), 1U);

        expression.kind = ValueKind::Logged;
        QCOMPARE(spaceAt(41).cells.size(), 4U);
        VERIFY_CONTAINS(notesOf(spaceAt(41)), "no limit on counts");

        expression = expressionOf({"A", "B"}, {{3, 3}, {6, 0}, {0, 7}, {1, 1}});
        QCOMPARE(spaceAt(0).cells.size(), 3U);
        VERIFY_CONTAINS(notesOf(spaceAt(0)), "the limit is 3 rather than 10");
    }

    void copesWithAlmostNothing() {
        const std::vector<float> cell{20, 0, 7};
        const auto panel = [](const std::vector<std::vector<float>>& rows) {
            return expressionOf({"A", "B", "C"}, rows);
        };
        const std::vector<std::pair<Expression, std::size_t>> cases = {
            {Expression(), 0},
            {panel({}), 0},
            {expressionOf({}, {{}, {}}), 0},
            {panel({{0, 0, 0}, {0, 0, 0}}), 0},
            {panel({cell}), 1},
            {panel({cell, cell}), 1},
            {panel({cell, cell, cell}), 1},
            {panel(std::vector(2000, cell)), 1},
            {poissonCells(300, 1, [](auto, auto) { return 50; }), 1}};
        for (const auto& [expression, count] : cases) {
            const Labels clusters = clustersOf(expression);
            QCOMPARE(clusters.names.size(), count);
            QCOMPARE(clusters.codes.size(), expression.cells.size());
            const ExpressionSpace space = expressionSpace(expression, {}, {}, quietJob);
            const std::vector<Point> places = embedCells(space, {}, quietJob);
            QCOMPARE(places.size(), space.cells.size());
            QVERIFY(std::ranges::all_of(places, [](Point at) { return dot(at, at) < 1e6; }));
        }
    }

    void embedsCellsAmongTheirOwnType() {
        const Dataset tissue = simulated(2000);
        const ExpressionSpace space = expressionSpace(tissue.expression, {}, {}, quietJob);
        const std::vector<Point> places = embedCells(space, {}, quietJob);
        const std::vector<std::int32_t> types = take(tissue.cells.types.codes, space.cells);
        const PointIndex index(places);
        double alike = 0;
        for (std::size_t row = 0; row < places.size(); ++row) {
            std::array<Neighbour, 10> buffer;
            const Neighbour tenth = index.nearest(places[row], buffer).back();
            alike += types[tenth.index] == types[row] && tenth.squaredDistance > 1e-4 ? 1 : 0;
        }
        QCOMPARE_GT(alike / places.size(), 0.98);
    }

    void givesTheSameOnAnyNumberOfThreads() {
        const Expression expression = simulated(5000).expression;
        const auto resultOn = [&](int threads) {
            setThreadCount(threads);
            const ExpressionSpace space = expressionSpace(expression, {}, {}, quietJob);
            return std::tuple(
                space.components.values, embedCells(space, {}, quietJob),
                clusterCells(expression, space, {.resolution = 3}, {}, quietJob).codes);
        };
        QVERIFY(resultOn(1) == resultOn(3));
        setThreadCount(0);
    }

    void stopsInEveryStage() {
        const Expression expression = simulated(500).expression;
        for (const std::string_view wanted : {"principal", "similar", "clusters", "Laying"}) {
            std::stop_source source;
            const Job job{.stop = source.get_token(),
                          .onProgress = [&](std::string_view stage, double) {
                              if (stage.find(wanted) != std::string_view::npos) {
                                  source.request_stop();
                              }
                          }};
            const auto everything = [&] {
                const ExpressionSpace space = expressionSpace(expression, {}, {}, job);
                clusterCells(expression, space, {}, {}, job);
                embedCells(space, {}, job);
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, everything());
        }
    }
};

JUXTA_SUITE(ClusteringTest)

} // namespace juxta::test

#include "clustering_test.moc"
