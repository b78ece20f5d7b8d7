#include "core/genes/gene_choice.h"
#include "core/spatial/polygon.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class SimulateTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void hasAllThatTheFeaturesNeed() {
        const Dataset tissue = simulated(2000, 1);
        QVERIFY(tissue.simulated);
        QCOMPARE(tissue.cells.size(), 2000U);
        QCOMPARE(tissue.cells.types.names.size(), 8U);
        VERIFY_NEAR(tissue.nuclei.size(), 1880, 50);
        QCOMPARE_GE(chooseGenes(tissue.expression, builtInPairs(), 45).pairs.size(), 20U);
    }

    void cellsDoNotOverlap() {
        const Dataset tissue = simulated(200);
        for (std::size_t a = 0; a < 200; ++a) {
            for (std::size_t b = 0; b < 200; ++b) {
                QCOMPARE(signedDistance(tissue.cellOutlines.rings[a], tissue.cells.positions[b]) <
                             0,
                         a == b);
            }
        }
    }

    void theSeedDecidesTheTissue() {
        QCOMPARE(simulated(30, 1).transcripts->x, simulated(30, 1).transcripts->x);
        QCOMPARE_NE(simulated(30, 1).transcripts->x, simulated(30, 2).transcripts->x);
    }
};

JUXTA_SUITE(SimulateTest)

} // namespace juxta::test

#include "simulate_test.moc"
