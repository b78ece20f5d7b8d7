#include "core/images/image_file.h"
#include "core/io/open_dataset.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <format>

namespace juxta::test {

class CosmxImagesRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // The only images of this run are its labels, which give the cell under each transcript.
    void transcriptsLieOnTheLabelsOfTheirCells() {
        for (const std::string sample : {"cosmx-lung9/sample_1/", "cosmx-lung9/sample_2/"}) {
            const Scratch scratch;
            std::filesystem::copy(dataPath(sample + "CellLabels"), scratch / "CellComposite");
            for (const char* name : {"tx_file.csv", "fov_positions_file.csv"}) {
                std::filesystem::copy(dataPath(sample + name), scratch / name);
            }
            const Dataset dataset = openDataset(scratch / "", quietJob);
            QCOMPARE(dataset.images.size(), 2U);
            // The second file is a copy of the first.
            const Affine toPixels = dataset.images[0].toTissue.inverse();
            const Pixels labels =
                ImageFile(dataset.images[0].file).read(0, {0, 0, 300, 600}, 1, quietJob);
            double covered = 0;
            double agreeing = 0;
            for (std::size_t i = 0; i < dataset.transcripts->size(); ++i) {
                const Point at = toPixels(dataset.transcripts->position(i));
                const std::int32_t cell = dataset.cellOfTranscript[i];
                if (cell != noLabel && Box{.low = {}, .high = {299.9, 599.9}}.contains(at)) {
                    const float label = labels.at(static_cast<int>(at.x), static_cast<int>(at.y));
                    ++covered;
                    agreeing +=
                        dataset.cells.ids[cell].ends_with(std::format("_{}", label)) ? 1 : 0;
                }
            }
            QCOMPARE_GT(agreeing / covered, 0.97);
        }
    }
};

JUXTA_SUITE(CosmxImagesRealDataTest)

} // namespace juxta::test

#include "cosmx_images_real_data_test.moc"
