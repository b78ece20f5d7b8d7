#include "core/base/random.h"
#include "core/experiments/summary.h"
#include "core/io/open_dataset.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Dataset seqFish() {
    return openDataset(dataPath("seqfish/seqfish_dataframe.csv"), quietJob);
}

Sweep sweepOn(const Dataset& dataset, const SweepOptions& options = {},
              const GraphOptions& graph = benchmarkGraph(), const InteractionOptions& model = {}) {
    return resumed(
        {.plan = planSweep(options, model),
         .dataset = std::make_shared<Dataset>(dataset),
         .graph = std::make_shared<CellGraph>(buildCellGraph(dataset.cells, graph, {}, quietJob))},
        {}, quietJob);
}

} // namespace

class PublishedRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seqFishIsKnownByItsContent() {
        const Dataset dataset = seqFish();
        const auto order = Random(1).pickIndices(1597, 1597);
        Dataset shuffled{.name = "mine",
                         .cells = cellsAt(take(dataset.cells.positions, order)),
                         .expression = {.genes = dataset.expression.genes}};
        for (const std::uint32_t cell : order) {
            shuffled.expression.cells.addRow(dataset.expression.cells[cell]);
        }
        QCOMPARE(publishedFor(sweepOn(shuffled)).size(), 3U);
        Dataset elsewhere = dataset;
        elsewhere.cells = randomCells(1597, 1);
        QVERIFY(publishedFor(sweepOn(elsewhere)).empty());
        Dataset otherPanel = dataset;
        otherPanel.expression.genes.front() = "Actb";
        QVERIFY(publishedFor(sweepOn(otherPanel)).empty());
    }

    void onlyThePublishedExperimentsAreCompared() {
        const Dataset dataset = seqFish();
        const SweepOptions noise{.experiment = Experiment::Noise, .shares = "0.2,0.7"};
        const auto table = noiseTolerance(sweepOn(dataset, noise), true);
        QCOMPARE(table.size(), 8U);
        QVERIFY(std::isnan(table[2].mean));
        QCOMPARE(table[3].label, "TENET (published)");
        QCOMPARE(table[3].mean, 75.39);
        QCOMPARE(noiseTolerance(sweepOn(dataset, noise), false).size(), 2U);
        for (const Sweep& other :
             {sweepOn(dataset, {}, {.kp = 5}), sweepOn(dataset, {.shares = "0.2"}),
              sweepOn(dataset, {}, benchmarkGraph(), {.falseEdges = 0.1}),
              sweepOn(dataset, {.experiment = Experiment::Ablation}),
              sweepOn(dataset, {.experiment = Experiment::Noise, .noiseLevels = "0,0.5"})}) {
            QVERIFY(publishedFor(other).empty());
        }
    }
};

JUXTA_SUITE(PublishedRealDataTest)

} // namespace juxta::test

#include "published_real_data_test.moc"
