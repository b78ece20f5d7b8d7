#include "core/segmentation/link_graphs.h"
#include "core/segmentation/tiling.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Patch linked(const Dataset& tissue) {
    Patch patch = sampleSlide(*tissue.transcripts, prepareNuclei(tissue, quietJob), {}, quietJob);
    linkNeighbours(patch, quietJob);
    return patch;
}

} // namespace

class LinkGraphsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void runsLeaveNoSeam() {
        const Dataset tissue = simulated(150);
        const Patch patch = linked(tissue);
        const Matrix genes =
            cooccurrenceFeatures(splitTiles(patch, {}, quietJob).training,
                                 tissue.transcripts->genes.names.size(), {}, quietJob);
        for (const int layers : {1, 2, 3}) {
            const Segger segger(genes, {.layers = layers}, {});
            const auto embed = [&](Embed what, std::size_t runSize) {
                return embedPatch(patch, segger, patch.seeds, patch.nuclei.size(), what, quietJob,
                                  runSize);
            };
            const LinkEmbeddings whole = embed(Embed::CellsAndTranscripts, patch.size());
            const LinkEmbeddings runs = embed(Embed::CellsAndTranscripts, 777);
            const auto close = [](float a, float b) { return std::abs(a - b) < 1e-4F; };
            QVERIFY(std::ranges::equal(runs.transcripts.values, whole.transcripts.values, close));
            QVERIFY(std::ranges::equal(runs.cells.values, whole.cells.values, close));
            QVERIFY(std::ranges::equal(embed(Embed::Cells, 777).cells.values, whole.cells.values,
                                       close));
        }
    }

    void splitsThePatchThreeWays() {
        const Patch patch = linked(simulated(600));
        const TileSplit tiles = splitTiles(patch, {}, quietJob);
        const auto share = [&](const std::vector<TranscriptGraph>& graphs) {
            double count = 0;
            for (const TranscriptGraph& graph : graphs) {
                count += graph.genes.size();
            }
            return count / patch.size();
        };
        VERIFY_NEAR(share(tiles.validation), 0.1, 0.01);
        VERIFY_NEAR(share(tiles.test), 0.1, 0.01);
        VERIFY_NEAR(share(tiles.training) + share(tiles.validation) + share(tiles.test), 1, 1e-9);
    }
};

JUXTA_SUITE(LinkGraphsTest)

} // namespace juxta::test

#include "link_graphs_test.moc"
