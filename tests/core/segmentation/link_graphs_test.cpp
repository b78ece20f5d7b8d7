#include "core/segmentation/tiles.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class TilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tilesLeaveNoSeam() {
        const Slide slide = prepareSlide(simulated(150), quietJob);
        const TileSplit tiles = splitTiles(slide, {}, quietJob);
        const Matrix genes = cooccurrenceFeatures(tiles.training, slide.geneCount, {}, quietJob);
        const Assignment members{.cells = slide.seeds, .cellCount = slide.nuclei.size()};
        for (const int layers : {1, 2, 3}) {
            const Segger segger(genes, {.layers = layers}, {}, quietJob);
            const LinkEmbeddings whole =
                embedSlide(slide, segger, layers, members, quietJob, slide.size());
            const LinkEmbeddings tiled = embedSlide(slide, segger, layers, members, quietJob, 777);
            const auto close = [](float a, float b) { return std::abs(a - b) < 1e-4F; };
            QVERIFY(std::ranges::equal(tiled.transcripts.values, whole.transcripts.values, close));
            QVERIFY(std::ranges::equal(tiled.cells.values, whole.cells.values, close));
        }
    }

    void splitsTheSlideThreeWays() {
        const Slide slide = prepareSlide(simulated(600), quietJob);
        const TileSplit tiles = splitTiles(slide, {}, quietJob);
        const auto share = [&](const std::vector<TranscriptGraph>& graphs) {
            double count = 0;
            for (const TranscriptGraph& graph : graphs) {
                count += graph.genes.size();
            }
            return count / slide.size();
        };
        VERIFY_NEAR(share(tiles.validation), 0.1, 0.01);
        VERIFY_NEAR(share(tiles.test), 0.1, 0.01);
        VERIFY_NEAR(share(tiles.training) + share(tiles.validation) + share(tiles.test), 1, 1e-9);
    }
};

JUXTA_SUITE(TilesTest)

} // namespace juxta::test

#include "tiles_test.moc"
