#include "core/images/label_image.h"
#include "core/spatial/polygon.h"
#include "tests/core/images/image_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

/// A digit is a label.
ImageRecipe drawn(const std::vector<std::string>& rows) {
    return {.width = static_cast<int>(rows.front().size()),
            .height = static_cast<int>(rows.size()),
            .pattern = [rows](int x, int y, int, int) { return std::max(rows[y][x] - '0', 0); }};
}

} // namespace

class LabelImageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tracesPixelCorners() {
        const Scratch scratch;
        ImportSummary summary;
        const auto file = writeTiff(scratch / "a.tif", drawn({"1122222.4.", //
                                                              "1123332..4", //
                                                              "1122222...", //
                                                              "5...55...9"}));
        const Outlines outlines = outlinesOfLabels(file, quietJob, &summary);
        QCOMPARE(outlines.owners.texts(), (std::vector<std::string>{"1", "2", "3", "4", "5", "9"}));
        QVERIFY(std::ranges::equal(outlines.rings[0],
                                   std::vector<Point>{{0, 0}, {2, 0}, {2, 3}, {0, 3}}));
        const std::array areas = {6.0, 15.0, 3.0, 2.0, 2.0, 1.0};
        for (std::size_t ring = 0; ring < areas.size(); ++ring) {
            QCOMPARE(momentsOf(outlines.rings[ring]).area, areas[ring]);
        }
        QCOMPARE(momentsOf(outlines.rings[4]).centre, (Point{5, 3.5}));
        QCOMPARE(summary.notices.size(), 1U);
        QVERIFY(summary.notices[0].find("1 label in several pieces") != std::string::npos);
    }

    void discsAcrossTilesAndBandsStayWholeAndCheap() {
        const Scratch scratch;
        constexpr int first = (1 << 24) + 1; // Which a float would round
        const auto centreOf = [](int disc) {
            const int row = disc / 4;
            return Point{35.0 + 70 * (disc % 4), 35.0 + 70 * row};
        };
        const auto discs = [&](int x, int y, int, int) {
            const int disc = x / 70 + y / 70 * 4;
            return x < 280 && distance({x + 0.5, y + 0.5}, centreOf(disc)) < 8 + 2 * disc
                       ? first + disc
                       : 0;
        };
        for (const int tile : {0, 16, 96}) {
            ImportSummary summary;
            const Outlines outlines = outlinesOfLabels(
                writeTiff(
                    scratch / "a.tif",
                    {.width = 280, .height = 210, .bits = 32, .pattern = discs, .tile = tile}),
                quietJob, &summary);
            QCOMPARE(outlines.size(), 12U);
            QVERIFY(summary.notices.empty());
            for (int disc = 0; disc < 12; ++disc) {
                const Moments moments = momentsOf(outlines.rings[disc]);
                QCOMPARE(outlines.owners[disc], std::to_string(first + disc));
                QCOMPARE_LE(outlines.rings[disc].size(), 40U);
                VERIFY_NEAR(distance(moments.centre, centreOf(disc)), 0, 0.4);
                VERIFY_NEAR(std::sqrt(moments.area / std::numbers::pi), 8 + 2 * disc, 0.4);
            }
        }
    }

    void refusesWhatIsNoLabelImage() {
        const Scratch scratch;
        const auto trace = [&](const ImageRecipe& recipe) {
            return outlinesOfLabels(writeTiff(scratch / "a.tif", recipe), quietJob);
        };
        VERIFY_REFUSED(trace({.channels = 3}), "in colour");
        VERIFY_REFUSED(trace({.width = 200, .height = 200}), "nearly every pixel");
        VERIFY_REFUSED(trace(drawn({"..."})), "empty");
        VERIFY_REFUSED(trace(drawn({"1.1.1.1.1.1"})), "6 separate shapes share 1 value");
        VERIFY_REFUSED(trace({.bits = 32,
                              .pattern = [](int, int, int, int) { return 0.5; },
                              .sampleFormat = SAMPLEFORMAT_IEEEFP}),
                       "value 0.5");
    }
};

JUXTA_SUITE(LabelImageTest)

} // namespace juxta::test

#include "label_image_test.moc"
