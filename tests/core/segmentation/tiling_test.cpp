#include "core/segmentation/tiling.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class TilingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyTranscriptNearANucleusHasOneOwner() {
        Dataset tissue = simulated(400);
        Transcripts transcripts = *tissue.transcripts;
        const Nuclei nuclei = prepareNuclei(tissue, quietJob);
        transcripts.x.back() = 3e9F; // Must not make a grid of all that lies between
        for (const double shift : {0.0, 1.0, 33.3}) {
            const Tiling tiling =
                tileSlide(transcripts, nuclei, {.tileUm = 70, .tileShiftUm = shift}, quietJob);
            QCOMPARE_GT(tiling.size(), 9U);
            QCOMPARE_LT(tiling.size(), 200U);
            std::vector<int> owners(transcripts.size());
            for (std::size_t tile = 0; tile < tiling.size(); ++tile) {
                for (const std::uint32_t row : tiling.transcripts[tile]) {
                    owners[row] += tiling.owns(tile, transcripts.position(row)) ? 1 : 0;
                }
            }
            QCOMPARE(std::ranges::max(owners), 1);
            QCOMPARE(owners.back(), 0);
            for (std::size_t row = 0; row + 1 < owners.size(); ++row) {
                QVERIFY(owners[row] == 1 || tissue.cellOfTranscript[row] == noLabel);
            }
        }
    }

    void theSampleOfALargeSlideIsBounded() {
        const Dataset tissue = simulated(6000);
        QCOMPARE_GT(tissue.transcripts->size(), 2 * sampledTranscripts);
        const Patch sample =
            sampleSlide(*tissue.transcripts, prepareNuclei(tissue, quietJob), {}, quietJob);
        VERIFY_NEAR(sample.size(), sampledTranscripts, 0.1 * sampledTranscripts);
        QCOMPARE_GT(sample.boxes.size(), 15U);
    }
};

JUXTA_SUITE(TilingTest)

} // namespace juxta::test

#include "tiling_test.moc"
