#include "core/base/parallel.h"
#include "core/data/digest.h"
#include "core/genes/normalise.h"
#include "core/interactions/inferred_genes.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class InferredGenesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachCellTakesTheNearestLandmarkOnAnyNumberOfThreads() {
        const Expression normalised = logNormalised(simulated(600).expression);
        const auto inferOn = [&](int threads) {
            setThreadCount(threads);
            // With fewer genes than components, distances are those of the values themselves.
            return inferGenes(normalised,
                              chooseNetworkGenes(normalised, {.genesPerCell = 12}, quietJob), {},
                              quietJob, 150);
        };
        const InferredGenes genes = inferOn(1);
        const InferredGenes again = inferOn(3);
        setThreadCount(0);
        QCOMPARE(digestOf(again.networks.cells.values, again.networkOfCell),
                 digestOf(genes.networks.cells.values, genes.networkOfCell));
        QCOMPARE(genes.networks.cells.size(), 150U);
        QCOMPARE_GT(genes.landmarks.back(), 500U);
        for (std::size_t cell = 0; cell < 600; ++cell) {
            const auto gap = [&](std::uint32_t other) {
                const auto a = genes.values[cell];
                const auto b = genes.values[other];
                return dot(a, a) - 2 * dot(a, b) + dot(b, b);
            };
            VERIFY_NEAR(gap(genes.landmarkOf(cell)),
                        gap(std::ranges::min(genes.landmarks, {}, gap)), 1e-3);
        }
    }

    void emptyCellsAndAbsentGenesHaveNoLinks() {
        for (const std::size_t cells : {1, 2, 300}) {
            const Expression empty = expressionOf({"A"}, std::vector(cells, std::vector{0.0F}));
            const InferredGenes genes = inferGenes(empty, {.names = {"A", "B"}}, {}, quietJob, 100);
            QVERIFY(genes.linksOf(cells - 1).empty());
            QCOMPARE(genes.landmarkOf(genes.landmarks.back()), genes.landmarks.back());
        }
    }
};

JUXTA_SUITE(InferredGenesTest)

} // namespace juxta::test

#include "inferred_genes_test.moc"
