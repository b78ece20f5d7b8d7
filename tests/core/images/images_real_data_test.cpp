#include "core/base/statistics.h"
#include "core/images/image_file.h"
#include "core/images/label_image.h"
#include "core/images/vendor_images.h"
#include "core/io/open_dataset.h"
#include "core/spatial/polygon.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class ImagesRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The sums are of the pixels that tifffile and imagecodecs decode.
    void agreesWithAnotherDecoder_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<int>("level");
        QTest::addColumn<double>("sum");
        const QString focus =
            "xenium-v3-ileum-bundle/morphology_focus/morphology_focus_0000.ome.tif";
        QTest::newRow("JPEG 2000") << focus << 0 << 15194954575.0;
        QTest::newRow("JPEG 2000, level 1") << focus << 1 << 3793513268.0;
        QTest::newRow("JPEG 2000, level 4") << focus << 4 << 56766895.0;
        QTest::newRow("z-stack") << "xenium-v3-ileum-bundle/morphology.ome.tif" << 2 << 947642414.0;
        QTest::newRow("Bio-Formats") << "xenium-sfe-toy/morphology_mip.ome.tif" << 0 << 361570448.0;
        QTest::newRow("16 bits") << "xenium-segtraq-masks/dapi_um.tif" << 0 << 14429625463.0;
        QTest::newRow("32 bits") << "xenium-segtraq-masks/nuc_mask_um.tif" << 0 << 2952516086.0;
        QTest::newRow("LZW") << "merscope-sfe/images/mosaic_DAPI_z3.tif" << 0 << 1854030885.0;
        QTest::newRow("float") << "cosmx-lung9/sample_1/CellLabels/CellLabels_F001.tif" << 0
                               << 12229172432.0;
        QTest::newRow("PNG") << "visium-mtx-v2/spatial/tissue_hires_image.png" << 0 << 36958327.0;
        QTest::newRow("JPEG") << "visium-mtx-v2/spatial/aligned_fiducials.jpg" << 0 << 226559094.0;
    }

    void agreesWithAnotherDecoder() {
        QFETCH(const QString, path);
        QFETCH(const int, level);
        ImageFile image(dataPath(path.toStdString()));
        const Pixels pixels = image.read(level, image.info().levels.at(level).whole(), 1, quietJob);
        double sum = 0;
        for (int y = 0; y < pixels.height; ++y) {
            for (int x = 0; x < pixels.width; ++x) {
                for (int channel = 0; channel < pixels.channels; ++channel) {
                    sum +=
                        (channel + 1.0) * pixels.at(x, y, channel) * ((7 * x + 13 * y) % 101 + 1);
                }
            }
        }
        QTEST(sum, "sum");
    }

    void labelsAgreeWithTheirPolygons() {
        const Scratch scratch;
        std::filesystem::copy(dataPath("xenium-segtraq-masks/nucleus_boundaries.parquet"),
                              scratch / "nucleus_boundaries.parquet");
        std::ignore = scratch.write("transcripts.csv",
                                    "transcript_id,x_location,y_location,feature_name\n1,1,1,A\n");
        const Outlines polygons = openDataset(scratch / "", quietJob).nuclei;
        ImportSummary summary;
        const Outlines traced =
            outlinesOfLabels(dataPath("xenium-segtraq-masks/nuc_mask_um.tif"), quietJob, &summary);
        std::vector<double> ratios;
        Point shift;
        int inside = 0;
        for (std::size_t ring = 0; ring < traced.size(); ++ring) {
            const Ring polygon = polygons.rings[std::stoi(std::string(traced.owners[ring])) - 1];
            const Moments ours = momentsOf(traced.rings[ring]);
            inside += signedDistance(polygon, ours.centre) < 0 ? 1 : 0;
            ratios.push_back(ours.area / momentsOf(polygon).area);
            shift = shift + (ours.centre - momentsOf(polygon).centre) * (1.0 / traced.size());
        }
        QCOMPARE(traced.size(), 2231U);
        QCOMPARE(polygons.size(), 2231U);
        QCOMPARE_GE(inside, 2120);
        // The mask was shrunk to whole micrometres. Counting its pixels gives the same differences.
        VERIFY_NEAR(median(ratios), 1.080, 0.005);
        VERIFY_NEAR(distance(shift, {0.846, 0.398}), 0, 0.01);
        VERIFY_CONTAINS(noticesIn({.summary = summary}), "5 labels in several pieces");
    }

    void vendorImagesLieUnderTheirTissue() {
        ImportSummary summary;
        const auto xenium = xeniumImages(dataPath("xenium-v3-ileum-bundle"), summary);
        QCOMPARE(xenium.size(), 1U);
        QCOMPARE(xenium[0].name, "DAPI");
        QCOMPARE(xenium[0].toTissue.xAxis.x, 0.2125);
        const auto mosaics = merscopeImages(dataPath("merscope-sfe"), summary);
        QCOMPARE(mosaics.size(), 5U);
        QCOMPARE(mosaics[0].name, "DAPI");
        VERIFY_NEAR(distance(mosaics[0].toTissue({695, 695}), {6800, 1500}), 0, 0.5);
        QCOMPARE(visiumImages(dataPath("visium-seurat/spatial"), 1, summary).at(0).toTissue.yAxis.y,
                 1 / 0.17211704);
        QVERIFY(summary.notices.empty());

        // Cropped and shrunk, with no record of how.
        QVERIFY(xeniumImages(dataPath("xenium-sfe-toy"), summary).empty());
        VERIFY_CONTAINS(noticesIn({.summary = summary}), "has no pixel size");
    }
};

JUXTA_SUITE(ImagesRealDataTest)

} // namespace juxta::test

#include "images_real_data_test.moc"
