#include "core/images/image_decoder.h"
#include "core/images/mosaic.h"
#include "core/io/open_dataset.h"
#include "tests/core/images/image_fixtures.h"
#include "tests/core/io/store_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <format>

namespace juxta::test {
namespace {

constexpr int width = 80;
constexpr int height = 64;
constexpr Point slideCorner{1000, 5000};

/// An L over 2 x 2 fields, which leaves the last of them without cells.
bool isStained(Point slide) {
    return Box{.low = {8, 16}, .high = {24, 104}}.contains(slide) ||
           Box{.low = {8, 16}, .high = {136, 24}}.contains(slide);
}

Point cornerOf(int field) {
    return Point((field - 1) % 2 * width, field > 2 ? height : 0);
}

/// One way in which exports differ.
struct Export {
    Point localDirections{1, 1};
    Point imageDirections{1, -1};
    Point statedShift;
    bool hasLocal = true;
    bool statedMirrored = false;
    int rowsPerCell = 4; ///< With few cells, the images cannot tell their own way
};

/// Between the slide and a field that runs in those directions, either way.
Point within(Point offset, Point directions) {
    return {directions.x > 0 ? offset.x : width - offset.x,
            directions.y > 0 ? offset.y : height - offset.y};
}

struct Run : Scratch {
    explicit Run(const Export& how) {
        std::string cells = how.hasLocal ? "fov,cell_ID,CenterX_local_px,CenterY_local_px"
                                         : "fov,cell_ID,Width,Height";
        cells += ",CenterX_global_px,CenterY_global_px\n";
        std::string counts = "fov,cell_ID,Fos\n";
        std::string positions = "FOV,x_global_px,y_global_px\n";
        for (int field = 1; field <= 4; ++field) {
            for (int y = 18, id = 1; y < height; y += how.rowsPerCell) {
                for (int x = 10; x < width; x += how.rowsPerCell > 4 ? 40 : 4, ++id) {
                    const Point offset(x, y + (x > 40 ? 1 : 0));
                    const Point local = within(offset, how.localDirections);
                    const Point global = slideCorner + cornerOf(field) + offset;
                    if (isStained(global - slideCorner)) {
                        cells += std::format("{},{},{},{},{},{}\n", field, id, local.x, local.y,
                                             global.x, global.y);
                        counts += std::format("{},{},1\n", field, id);
                    }
                }
            }
            const Point stated =
                slideCorner + cornerOf(how.statedMirrored ? 5 - field : field) + how.statedShift;
            positions += std::format("{},{},{}\n", field, stated.x, stated.y);
            const auto stain = [&](int x, int y, int, int) {
                const Point offset = within({x + 0.5, y + 0.5}, how.imageDirections);
                return isStained(cornerOf(field) + offset) ? 200.0 : 10.0;
            };
            std::filesystem::create_directories(*this / "CellComposite");
            writeJpeg(*this / std::format("CellComposite/CellComposite_F{:03}.jpg", field),
                      {.width = width, .height = height, .pattern = stain});
        }
        std::ignore = write("R_metadata_file.csv", cells);
        std::ignore = write("R_exprMat_file.csv", counts);
        std::ignore = write("R_fov_positions_file.csv", positions);
    }

    [[nodiscard]] Dataset open(const ImportOptions& options = {.umPerUnit = 0.5}) const {
        return openDataset(*this / "", quietJob, options);
    }
};

/// The places on a grid over the slide where the mosaic and the L disagree.
int mismatches(const Dataset& dataset, std::size_t level = 0, int step = 1) {
    const Mosaic mosaic = mosaicsOf(dataset.images).at(0);
    ImageFile image(openMosaic(mosaic));
    const ImageLevel size = image.info().levels.at(level);
    const Pixels pixels = image.read(level, size.whole(), step, quietJob);
    const Affine toPixels =
        mosaicToTissue(mosaic).inverse().then(Affine::scaling(1 / size.shrink / step));
    int count = 0;
    for (int y = 4; y < 2 * height; y += 8) {
        for (int x = 4; x < 2 * width; x += 8) {
            const Point at = toPixels((slideCorner + Point(x, y)) * 0.5);
            const bool isBright =
                Box{.low = {}, .high = Point(pixels.width - 0.01, pixels.height - 0.01)}.contains(
                    at) &&
                pixels.at(static_cast<int>(at.x), static_cast<int>(at.y)) > 100;
            count += isBright == isStained(Point(x, y)) ? 0 : 1;
        }
    }
    return count;
}

} // namespace

class CosmxImagesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anLLinesUpInEveryExport() {
        const Point down{0, height};
        for (Export how : {Export{}, Export{.localDirections = {1, -1}, .statedShift = down},
                           Export{.statedShift = down * -1}, Export{.hasLocal = false},
                           Export{.statedShift = down, .hasLocal = false},
                           Export{.localDirections = {-1, 1}, .imageDirections = {-1, 1}}}) {
            for (const int rowsPerCell : {4, 20}) {
                how.rowsPerCell = rowsPerCell;
                const Run run(how);
                const Dataset dataset = run.open();
                QCOMPARE(dataset.cells.size() < 10, rowsPerCell == 20);
                QCOMPARE(dataset.images.size(), 4U);
                QCOMPARE(mismatches(dataset), 0);
                QCOMPARE(mismatches(dataset, 1, 2), 0);
                QCOMPARE(noticesIn(dataset).contains("one field height"), how.statedShift.y != 0);
            }
        }
    }

    void theImagesOverruleTheUsualWay() {
        for (const Point directions : {Point{1, 1}, Point{-1, 1}, Point{-1, -1}}) {
            QCOMPARE(mismatches(Run({.imageDirections = directions}).open()), 0);
        }
    }

    void mirroredPositionsPlaceNoField() {
        const Run run({.statedMirrored = true});
        const Dataset dataset = run.open();
        QCOMPARE(mismatches(dataset), 0);
        QCOMPARE(dataset.images.size(), 3U);
        VERIFY_CONTAINS(noticesIn(dataset), "Not shown: 1 field image");
    }

    void aFlipByHandMendsWhatTheDataCannotTell() {
        using enum ImportOptions::Flip;
        for (const auto& [directions, flip] :
             {std::pair(Point{1, 1}, Vertical), std::pair(Point{-1, -1}, Horizontal),
              std::pair(Point{-1, 1}, Both)}) {
            const Run run({.imageDirections = directions, .rowsPerCell = 20});
            QCOMPARE_GT(mismatches(run.open()), 10);
            QCOMPARE(mismatches(run.open({.umPerUnit = 0.5, .imageFlip = flip})), 0);
        }
    }

    void showsTheNuclearPageOfMorphology() {
        const Run run({});
        std::filesystem::create_directories(run / "CellStatsDir/Morphology2D");
        writeTiff(run / "CellStatsDir/Morphology2D/2024_S1_C902_P99_N99_F00002.TIF",
                  {.width = width,
                   .height = height,
                   .pattern = [](int, int, int, int page) { return page; },
                   .pages = 5,
                   .description = R"({"ChannelOrder": "BGYUR"})"});
        const Mosaic morphology = mosaicsOf(run.open().images).at(1);
        QCOMPARE(morphology.at(0).toTissue({0, height}), (slideCorner + cornerOf(2)) * 0.5);
        QCOMPARE(ImageFile(morphology[0].file).read(0, {0, 0, 1, 1}, 1, quietJob).at(0, 0), 3.0F);
    }

    void findsTheImagesOfItsOwnRunOnly() {
        namespace fs = std::filesystem;
        const Run run({});
        const Scratch atomx;
        const fs::path images = atomx / "DecodedFiles/slide/2024_S1/CellStatsDir";
        fs::create_directories(images);
        fs::create_directories(atomx / "flatFiles");
        fs::copy(run / "CellComposite", images / "CellComposite");
        fs::copy(run / "", atomx / "flatFiles/slide", fs::copy_options::recursive);
        fs::remove_all(atomx / "flatFiles/slide/CellComposite");
        QCOMPARE(mismatches(openDataset(atomx / "", quietJob, {.umPerUnit = 0.5})), 0);

        std::ignore = run.write("other/tx_file.csv", "");
        fs::rename(run / "CellComposite", run / "other/CellComposite");
        QVERIFY(run.open().images.empty());
    }

    void takesPositionsInMillimetres() {
        const Run run({.hasLocal = false});
        std::ignore = run.write("R_fov_positions_file.csv",
                                "FOV,X_mm,Y_mm\n1,0.5,2.5\n2,0.54,2.5\n3,0.5,2.532\n");
        QCOMPARE(mismatches(run.open()), 0);
    }

    void noDamageToImagesStopsTheCells() {
        const Run run({});
        QCOMPARE(refusalsOfDamage(run / "CellComposite", 60, [&] { std::ignore = run.open(); }), 0);
        QCOMPARE(refusalsOfDamage(run / "R_fov_positions_file.csv", 60,
                                  [&] { std::ignore = run.open(); }),
                 0);
        writeJpeg(run / "CellComposite/CellComposite_F004.jpg");
        VERIFY_CONTAINS(noticesIn(run.open()), "F004.jpg: is not of the size");
    }
};

JUXTA_SUITE(CosmxImagesTest)

} // namespace juxta::test

#include "cosmx_images_test.moc"
