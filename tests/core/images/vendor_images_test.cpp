#include "core/images/vendor_images.h"
#include "tests/core/images/image_fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

QStringList namesOf(const std::vector<TissueImage>& images) {
    QStringList names;
    for (const TissueImage& image : images) {
        names.append(image.name.c_str());
    }
    return names;
}

QString textOf(const ImportSummary& summary) {
    return noticesIn({.summary = summary});
}

/// One of two files that share a description, as in a focus folder.
ImageRecipe stainFile(int stain) {
    const auto planes = [&](int index) {
        return std::format("<TiffData FirstC='{}'><UUID>{}</UUID></TiffData>", index,
                           index == stain ? "this" : "other");
    };
    return {.description =
                omeXml("PhysicalSizeX='0.25'",
                       "<Channel Name='18S'/><Channel Name='DAPI'/>" + planes(0) + planes(1))};
}

} // namespace

class VendorImagesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsXeniumImagesWhateverTheVersionSays_data() {
        QTest::addColumn<QStringList>("files");
        QTest::newRow("1") << QStringList{"morphology_focus.ome.tif", "morphology_mip.ome.tif"};
        QTest::newRow("2 and 3") << QStringList{"morphology_focus/morphology_focus_0000.ome.tif",
                                                "morphology_focus/morphology_focus_0001.ome.tif"};
        QTest::newRow("4") << QStringList{"morphology_focus/ch0000_18s.ome.tif",
                                          "morphology_focus/ch0001_dapi.ome.tif"};
    }

    void findsXeniumImagesWhateverTheVersionSays() {
        QFETCH(const QStringList, files);
        const Scratch scratch;
        writeTiff(scratch / files[0].toStdString(), stainFile(0));
        const auto dapi = writeTiff(scratch / files[1].toStdString(), stainFile(1));
        writeTiff(dapi.parent_path() / ("._" + dapi.filename().string()));
        writeTiff(scratch / "morphology.ome.tif");
        ImportSummary summary;
        QCOMPARE(xeniumImages(scratch / "", summary).at(0).toTissue({8, 4}), (Point{2, 1}));

        std::ignore = scratch.write("experiment.xenium",
                                    R"({"analysis_sw_version": "R&D", "pixel_size": 0.5})");
        const auto images = xeniumImages(scratch / "", summary);
        QCOMPARE(namesOf(images), (QStringList{"DAPI", "18S"}));
        QCOMPARE(images[0].file, dapi);
        QCOMPARE(images[0].toTissue({8, 4}), (Point{4, 2}));
        QCOMPARE(textOf(summary), "");
    }

    void alignsAddedImages() {
        const Scratch scratch;
        writeTiff(scratch / "morphology.ome.tif", stainFile(1));
        writeTiff(scratch / "run_he_image.ome.tif", {.channels = 3});
        writeTiff(scratch / "run_if_image.ome.tif");
        std::ignore = scratch.write("run_he_imagealignment.csv", "0,2,40\r\n-2,0,8e1\r\n0,0,1\r\n");
        ImportSummary summary;
        const auto images = xeniumImages(scratch / "", summary);
        QCOMPARE(namesOf(images), (QStringList{"DAPI", "H&E"}));
        QCOMPARE(images[1].toTissue({10, 2}), (Point{11, 15}));
        VERIFY_CONTAINS(textOf(summary), "Put run_if_imagealignment.csv");
    }

    void whatCannotBeShownIsANotice() {
        const Scratch scratch;
        ImportSummary summary;
        QVERIFY(xeniumImages(scratch / "", summary).empty());
        VERIFY_CONTAINS(textOf(summary), "no tissue image");
        std::ignore = scratch.write("experiment.xenium", "{\"pixel_size\": ");
        std::ignore = scratch.write("morphology_focus.ome.tif", "II*");
        writeTiff(scratch / "morphology_mip.ome.tif");
        QVERIFY(xeniumImages(scratch / "", summary).empty());
        VERIFY_CONTAINS(textOf(summary), "morphology_focus.ome.tif: is a damaged");
        VERIFY_CONTAINS(textOf(summary), "morphology_mip.ome.tif: has no pixel size");
    }

    void placesMosaics() {
        const Scratch scratch;
        for (const std::string name : {"Cellbound1_z0", "DAPI_z2", "DAPI_z3", "DAPI_z10"}) {
            writeTiff(scratch / ("images/mosaic_" + name + ".tif"));
        }
        ImportSummary summary;
        const auto corner = [&] {
            return merscopeImages(scratch / "", summary).at(0).toTissue({50, 37});
        };
        QVERIFY(merscopeImages(scratch / "", summary).empty());
        VERIFY_CONTAINS(textOf(summary), "cannot be placed");

        std::ignore = scratch.write("images/manifest.json", R"({"bbox_microns": [1, 2, 101, 76]})");
        QCOMPARE(corner(), (Point{101, 76}));
        const std::string transform = "images/micron_to_mosaic_pixel_transform.csv";
        std::ignore = scratch.write(transform, "2.0e+00 0 -1.0e+01\n0 4 1\n0 0 1\n");
        QCOMPARE(corner(), (Point{30, 9}));
        std::ignore = scratch.write("images/manifest.json", R"({"mosaic_width_pixels": 100})");
        QCOMPARE(corner(), (Point{55, 18.25}));

        const auto images = merscopeImages(scratch / "", summary);
        QCOMPARE(namesOf(images), (QStringList{"DAPI", "Cellbound1"}));
        QCOMPARE(images[0].file.filename(), "mosaic_DAPI_z3.tif");
        std::ignore = scratch.write(transform, "0 0 0\n0 0 0\n0 0 1\n");
        QVERIFY(merscopeImages(scratch / "", summary).empty());
        VERIFY_CONTAINS(textOf(summary), "flattens");
    }

    void takesTheSharperVisiumImageOfItsOwnSample() {
        const Scratch scratch;
        std::ignore =
            scratch.write("A_scalefactors_json.json",
                          R"({"tissue_hires_scalef": 0.5, "tissue_lowres_scalef": 0.125})");
        ImportSummary summary;
        writePng(scratch / "B_tissue_hires_image.png");
        writePng(scratch / "A_tissue_lowres_image.png");
        QCOMPARE(visiumImages(scratch / "", 3, summary, "A_").at(0).toTissue({1, 2}),
                 (Point{24, 48}));
        writePng(scratch / "A_tissue_hires_image.png");
        const auto images = visiumImages(scratch / "", 3, summary, "A_");
        QCOMPARE(images.size(), 1U);
        QCOMPARE(images[0].toTissue({1, 2}), (Point{6, 12}));
    }

    void anOwnImageNeedsAPixelSize() {
        const Scratch scratch;
        const auto sizeOf = [](const std::optional<TissueImage>& image) {
            return image ? image->toTissue.xAxis.x : 0;
        };
        const auto described = writeTiff(scratch / "a.ome.tif", stainFile(0));
        QCOMPARE(sizeOf(imageAtOrigin(described, 0)), 0.25);
        QCOMPARE(sizeOf(imageAtOrigin(described, 2)), 2);
        QVERIFY(!imageAtOrigin(writeJpeg(scratch / "b.jpg"), 0));
    }
};

JUXTA_SUITE(VendorImagesTest)

} // namespace juxta::test

#include "vendor_images_test.moc"
