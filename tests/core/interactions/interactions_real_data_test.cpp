#include "core/base/random.h"
#include "core/interactions/interact.h"
#include "core/io/open_dataset.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Dataset seqFish() {
    return openDataset(dataPath("seqfish/seqfish_dataframe.csv"), quietJob);
}

InteractionResult run(const Dataset& dataset, const GraphOptions& graph = {},
                      const InteractionOptions& options = {}) {
    return reconstructInteractions(dataset, buildCellGraph(dataset.cells, graph, {}, quietJob),
                                   options, {}, quietJob);
}

} // namespace

class InteractionsRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seqFishHasThePublishedEdges() {
        // The published lists are a NumPy file of 1,597 x 5 little-endian 64-bit integers.
        const std::string bytes = readFile(dataPath("seqfish/celllevel_adjacencylist.npy"));
        std::vector<std::int64_t> lists(std::size_t{1597} * 5);
        std::memcpy(lists.data(), &bytes[bytes.size() - 8 * lists.size()], 8 * lists.size());
        Edges published;
        for (std::size_t i = 0; i < lists.size(); ++i) {
            published.push_back(Edge::between(i / 5, lists[i]));
        }
        sortUnique(published);
        QCOMPARE(published.size(), 4703U);
        for (const SpatialIndex index : {SpatialIndex::Exact, SpatialIndex::Hnsw}) {
            GraphOptions options = paperGraph();
            options.index = index;
            QCOMPARE(buildCellGraph(seqFish().cells, options, {}, quietJob).proximal, published);
        }
    }

    void passesThePapersBenchmarkInAnyRowOrder() {
        const Dataset dataset = seqFish();
        const InteractionResult result = run(dataset, paperGraph(), {.testShare = 0.7});
        QCOMPARE_GE(result.model.testAp, 0.94);
        QCOMPARE(result.genes->chosen.completePairs, 1U);
        VERIFY_NEAR(result.baselines[0].nearAp, 0.943, 0.015);

        const auto order = Random(1).pickIndices(1597, 1597);
        Dataset shuffled{
            .cells = cellsAt(take(dataset.cells.positions, order)),
            .expression = {.genes = dataset.expression.genes, .kind = ValueKind::Scaled}};
        for (const std::uint32_t cell : order) {
            shuffled.expression.cells.addRow(dataset.expression.cells[cell]);
        }
        VERIFY_NEAR(run(shuffled, paperGraph(), {.testShare = 0.7}).model.testAp,
                    result.model.testAp, 0.02);
    }

    void halvesThePublishedErrorWithATenthOfTheEdges() {
        const InteractionOptions options{.testShare = 0.9,
                                         .model = {.blocks = {.geneGraph = false}}};
        QCOMPARE_GE(run(seqFish(), paperGraph(), options).model.testAp, 0.836);
    }

    void beatsTheBaselinesOnEachRangeInOtherTissues() {
        const SeparateTables grid{.expression = dataPath("scmultisim/expression.txt"),
                                  .coordinates = dataPath("scmultisim/locations.csv")};
        for (const DataSource& source :
             {DataSource(dataPath("h5ad-merfish/merfish.h5ad")), DataSource(grid),
              DataSource(dataPath("xenium-lung-segger"))}) {
            const InteractionResult result =
                run(openDataset(source, quietJob), {}, {.model = {.epochs = 30}});
            for (const Assessment& baseline : std::span(result.baselines).subspan(1)) {
                QCOMPARE_GT(result.model.proximalAp, baseline.proximalAp + 0.05);
                QCOMPARE_GT(result.model.intermediateAp, baseline.intermediateAp + 0.02);
            }
        }
    }
};

JUXTA_SUITE(InteractionsRealDataTest)

} // namespace juxta::test

#include "interactions_real_data_test.moc"
