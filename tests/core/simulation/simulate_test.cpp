#include "core/data/matrix.h"
#include "core/genes/gene_choice.h"
#include "core/io/open_dataset.h"
#include "core/io/xenium.h"
#include "core/simulation/simulate.h"
#include "core/spatial/polygon.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Dataset cellsOnly(int cells) {
    return simulateTissue({.cells = cells, .cellsOnly = true}, {.seed = 7}, quietJob);
}

/// Over all cells, for each gene.
std::vector<float> totalsOf(const Expression& expression) {
    std::vector<float> totals(expression.genes.size());
    for (const Expression::Entry entry : expression.cells.values) {
        totals[entry.gene] += entry.value;
    }
    return totals;
}

} // namespace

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

    void cellsOnlyAreTheSameTissue() {
        const Dataset whole = simulated(5000);
        const Dataset cells = cellsOnly(5000);
        QCOMPARE(cells.transcripts->size(), 0U);
        QCOMPARE(cells.cells.positions, whole.cells.positions);
        QCOMPARE(cells.cells.types.codes, whole.cells.types.codes);
        QCOMPARE(cells.expression.cells.size(), 5000U);
        const std::vector<float> drawn = totalsOf(cells.expression);
        const std::vector<float> counted = totalsOf(whole.expression);
        VERIFY_NEAR(std::reduce(drawn.begin(), drawn.end()) /
                        std::reduce(counted.begin(), counted.end()),
                    1, 0.03);
        QCOMPARE_GT(dot(drawn, counted) / std::sqrt(dot(drawn, drawn)) /
                        std::sqrt(dot(counted, counted)),
                    0.99);
    }

    void cellsOnlyReplaceATissueWithTranscripts() {
        const Scratch scratch;
        writeXeniumFolder(scratch / "tissue", simulated(50), {}, quietJob);
        const Dataset written = cellsOnly(80);
        writeXeniumFolder(scratch / "tissue", written, {}, quietJob);
        const Dataset read = openDataset(scratch / "tissue", quietJob);
        QVERIFY(read.simulated);
        QCOMPARE(read.transcripts->size() + read.nuclei.size() + read.cellOutlines.size(), 0U);
        QCOMPARE(read.cells.positions, written.cells.positions);
        QCOMPARE(read.cells.types.texts(), written.cells.types.texts());
        QVERIFY(read.expression.cells.values == written.expression.cells.values);
    }

    void theSeedDecidesTheTissue() {
        QCOMPARE(simulated(30, 1).transcripts->x, simulated(30, 1).transcripts->x);
        QCOMPARE_NE(simulated(30, 1).transcripts->x, simulated(30, 2).transcripts->x);
    }
};

JUXTA_SUITE(SimulateTest)

} // namespace juxta::test

#include "simulate_test.moc"
