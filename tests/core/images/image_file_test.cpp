#include "core/images/image_file.h"
#include "tests/core/images/image_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <random>
#include <unistd.h>

namespace juxta::test {
namespace {

double ramp(int x, int y, int channel, int /*directory*/) {
    return x + y + 40 * channel;
}

double wideSpeckle(int x, int y, int channel, int directory) {
    return 260 * speckle(x, y, channel, directory) + 3;
}

/// The largest error in some random areas of a level.
double errorOf(ImageFile& image, const Pattern& pattern, int level = 0, int directory = 0) {
    const ImageLevel size = image.info().levels.at(level);
    std::mt19937 random(size.width);
    const auto below = [&](int end) { return static_cast<int>(random() % end); };
    double worst = 0;
    for (int trial = 0; trial < 8; ++trial) {
        PixelBox area = size.whole();
        if (trial > 0) {
            area = {.x = below(size.width), .y = below(size.height)};
            area.width = 1 + below(size.width - area.x);
            area.height = 1 + below(size.height - area.y);
        }
        const Pixels pixels = image.read(level, area, 1, quietJob);
        for (int i = 0; i < area.width * area.height * pixels.channels; ++i) {
            const int pixel = i / pixels.channels;
            const double error =
                std::abs(pixels.values.at(i) - pattern(area.x + pixel % area.width,
                                                       area.y + pixel / area.width,
                                                       i % pixels.channels, directory));
            worst = std::isnan(error) ? Box::infinity : std::max(worst, error);
        }
    }
    return worst;
}

std::vector<ImageRecipe> losslessTiffs() {
    return {{},
            {.bits = 16, .pattern = wideSpeckle, .rowsPerStrip = 37, .mode = "wb"},
            {.bits = 32, .compression = COMPRESSION_LZW, .rowsPerStrip = 37},
            {.bits = 16,
             .pattern = [](int x, int y, int, int) { return x - 9.0 * y; },
             .sampleFormat = SAMPLEFORMAT_INT,
             .compression = COMPRESSION_PACKBITS},
            {.bits = 32,
             .pattern = [](int x, int y, int, int) { return x / 4.0 - y; },
             .sampleFormat = SAMPLEFORMAT_IEEEFP,
             .compression = COMPRESSION_ADOBE_DEFLATE,
             .tile = 16},
            {.channels = 3, .compression = COMPRESSION_LZW},
            {.channels = 3, .compression = COMPRESSION_LZW, .separatePlanes = true},
            {.channels = 3, .tile = 16, .separatePlanes = true},
            {.channels = 3, .compression = 33005, .tile = 32},
            {.bits = 16,
             .pattern = wideSpeckle,
             .compression = COMPRESSION_JP2000,
             .tile = 32,
             .jp2Box = true,
             .reducedLevels = 2,
             .mode = "w8"},
            {.tile = 16, .reducedLevels = 2, .levelsAsPages = true}};
}

/// What the libraries print while `action` runs.
std::string stderrDuring(const std::function<void()>& action) {
    const Scratch scratch;
    std::FILE* log = std::fopen((scratch / "log").c_str(), "w");
    const int original = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    action();
    dup2(original, STDERR_FILENO);
    close(original);
    std::fclose(log);
    return readFile(scratch / "log");
}

} // namespace

class ImageFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEveryKindOfTiffAtEveryLevel() {
        const Scratch scratch;
        for (const ImageRecipe& recipe : losslessTiffs()) {
            ImageFile image(writeTiff(scratch / "a.tif", recipe));
            QCOMPARE(image.info().channels, recipe.channels);
            QCOMPARE(std::ssize(image.info().levels), recipe.reducedLevels + 1);
            for (int level = recipe.reducedLevels; level >= 0; --level) {
                QCOMPARE(image.info().levels[level].shrink, std::exp2(level));
                QCOMPARE(errorOf(image, recipe.pattern, level, level), 0);
            }
        }
    }

    void decodesOnlyTheJpeg2000TileThatIsNeeded() {
        const Scratch scratch;
        const auto file = writeTiff(scratch / "a.tif", {.width = 64,
                                                        .height = 32,
                                                        .bits = 16,
                                                        .pattern = wideSpeckle,
                                                        .compression = 34712,
                                                        .tile = 32});
        ImageFile intact(file);
        QCOMPARE(errorOf(intact, wideSpeckle), 0);

        std::string bytes = readFile(file);
        bytes.replace(bytes.rfind("\xff\x4f\xff\x51"), 4, "lost");
        ImageFile half(scratch.write("b.tif", bytes));
        QCOMPARE(half.read(0, {0, 0, 32, 32}, 1, quietJob).at(31, 5), wideSpeckle(31, 5, 0, 0));
        VERIFY_REFUSED(half.read(0, {0, 0, 33, 32}, 1, quietJob), "JPEG 2000");

        // Tiles that are lower than the TIFF says must not be filled up with zeros.
        TIFF* tiff = TIFFOpen(file.c_str(), "r+");
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 48);
        TIFFSetField(tiff, TIFFTAG_TILELENGTH, 48);
        TIFFRewriteDirectory(tiff);
        TIFFClose(tiff);
        VERIFY_REFUSED(ImageFile(file).read(0, {0, 0, 32, 48}, 1, quietJob), "JPEG 2000");
    }

    void convertsColoursToRgb() {
        const Scratch scratch;
        const auto colourOf = [](const std::filesystem::path& file) {
            return ImageFile(file).read(0, {1, 0, 1, 1}, 1, quietJob).values;
        };
        const auto red = [](int, int, int channel, int) {
            return std::array{76, 85, 255}[channel];
        };
        QCOMPARE(
            colourOf(writeTiff(scratch / "a.svs",
                               {.channels = 3, .pattern = red, .compression = 33003, .tile = 32})),
            (std::vector<float>{254, 0, 0}));
        QCOMPARE(colourOf(writeTiff(scratch / "b.tif", {.palette = true})),
                 (std::vector<float>{7, 248, 7}));
        const auto clear = [](int, int, int, int) { return 0; };
        QCOMPARE(colourOf(writePng(scratch / "c.png", {.channels = 4, .pattern = clear})),
                 (std::vector<float>{255, 255, 255}));
        for (const int tile : {0, 16}) {
            ImageFile image(writeTiff(scratch / "d.tif", {.channels = 3,
                                                          .pattern = ramp,
                                                          .compression = COMPRESSION_JPEG,
                                                          .tile = tile,
                                                          .rowsPerStrip = 16}));
            QCOMPARE_LE(errorOf(image, ramp), 3);
        }
    }

    void readsPngAndJpeg() {
        const Scratch scratch;
        for (const bool interlaced : {false, true}) {
            for (const ImageRecipe& recipe : std::vector<ImageRecipe>{
                     {.channels = 2}, {.channels = 3}, {.bits = 16, .pattern = wideSpeckle}}) {
                ImageFile image(writePng(scratch / "a.png", recipe, interlaced));
                QCOMPARE(errorOf(image, recipe.pattern), 0);
            }
        }
        ImageFile photo(writeJpeg(scratch / "a.jpg", {.channels = 3, .pattern = ramp}));
        QCOMPARE_LE(errorOf(photo, ramp), 3);
        VERIFY_NEAR(photo.read(2, {3, 2, 1, 1}, 1, quietJob).at(0, 0), 13.5 + 9.5, 2);
    }

    void givesAnOverviewWithoutAPyramid() {
        const Scratch scratch;
        for (const int tile : {0, 16}) {
            ImageFile image(writeTiff(scratch / "a.tif", {.pattern = ramp,
                                                          .compression = COMPRESSION_LZW,
                                                          .tile = tile,
                                                          .rowsPerStrip = 3}));
            const Pixels overview = image.read(0, {0, 0, 50, 37}, 16, quietJob);
            QCOMPARE(std::pair(overview.width, overview.height), std::pair(4, 3));
            QCOMPARE(overview.at(1, 1), 23.5 + 20); // Of rows 16 and 24
            QCOMPARE(overview.at(3, 2), 48.5 + 32);

            std::stop_source stop;
            stop.request_stop();
            QVERIFY_THROWS_EXCEPTION(Cancelled,
                                     image.read(0, {0, 0, 50, 37}, 16, {.stop = stop.get_token()}));
        }
    }

    void takesTheMiddlePlaneOfDapi() {
        const Scratch scratch;
        for (const auto& [order, page] : {std::pair("XYZCT", 4), std::pair("XYCZT", 3)}) {
            const std::string description =
                omeXml(std::format("DimensionOrder='{}' SizeZ='3' PhysicalSizeX='250' "
                                   "PhysicalSizeXUnit='nm'",
                                   order),
                       "<Channel Name='CD45'/><Channel Name='DAPI'/>");
            ImageFile image(writeTiff(
                scratch / "a.tif", {.pages = 6, .reducedLevels = 1, .description = description}));
            QCOMPARE(image.info().micrometresPerPixel.value_or(0), 0.25);
            QCOMPARE(image.info().stains, (std::vector<std::string>{"CD45", "DAPI"}));
            QCOMPARE(image.info().stain, "DAPI");
            QCOMPARE(errorOf(image, speckle, 1, 2 * page + 1), 0);
        }
    }

    void refusesByName() {
        const Scratch scratch;
        VERIFY_REFUSED(ImageFile(scratch / "absent.tif"), "cannot be opened");
        VERIFY_REFUSED(ImageFile(scratch.write("a.tif", "x,y\n")), "not a TIFF, PNG or JPEG");
        VERIFY_REFUSED(ImageFile(writeTiff(scratch / "b.tif", {.compression = 60000, .tile = 16})),
                       "compression 60000");
        VERIFY_REFUSED(ImageFile(writeTiff(scratch / "c.tif", {.width = 2'000'001, .height = 1})),
                       "2,000,000 pixels");
        for (const auto& file : {writePng(scratch / "d.png"), writeJpeg(scratch / "e.jpg")}) {
            std::filesystem::resize_file(file, std::filesystem::file_size(file) * 2 / 3);
            VERIFY_REFUSED(ImageFile(file).read(0, {0, 0, 50, 37}, 1, quietJob), "incomplete");
        }
    }

    void damageEndsQuietlyInPixelsOrARefusal() {
        const Scratch scratch;
        std::vector originals = {readFile(writePng(scratch / "a", {.channels = 3}, true)),
                                 readFile(writeJpeg(scratch / "a", {.channels = 3}))};
        for (const ImageRecipe& recipe : losslessTiffs()) {
            originals.push_back(readFile(writeTiff(scratch / "a", recipe)));
        }
        std::mt19937 random(originals.size());
        int refused = 0;
        const auto readDamaged = [&](std::string bytes, int trial) {
            // Headers are at either end.
            const std::size_t place = random() % std::min<std::size_t>(bytes.size(), 220);
            if (trial % 5 == 0) {
                bytes.resize(random() % bytes.size());
            } else {
                bytes[trial % 2 == 0 ? place : bytes.size() - 1 - place] ^= 1 + random() % 255;
            }
            try {
                ImageFile image(scratch.write("damaged", bytes));
                for (std::size_t level = 0; level < image.info().levels.size(); ++level) {
                    const PixelBox area = image.info().levels[level].whole();
                    image.read(level, area, 1 + std::max(area.width, area.height) / 100, quietJob);
                }
            } catch (const InputError&) {
                ++refused;
            }
        };
        const std::string printed = stderrDuring([&] {
            for (int trial = 0; trial < 150 * std::ssize(originals); ++trial) {
                readDamaged(originals[trial / 150], trial);
            }
        });
        QCOMPARE(printed, "");
        QCOMPARE_GE(refused, 30 * std::ssize(originals));
    }
};

JUXTA_SUITE(ImageFileTest)

} // namespace juxta::test

#include "image_file_test.moc"
