#include "core/base/random.h"
#include "core/regions/region_file.h"
#include "core/regions/subset.h"
#include "tests/support/fixtures.h"
#include "tests/support/region_fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Regions awkwardRegions() {
    Region ring =
        rectangle("Tumour \"core\", 5 µm\\ <b>", {{0.1, -1.0 / 3}, {1e5 + 0.7, 2e-3 + 90}});
    ring.surface[0].push_back(cornersOf({{10, 10}, {20, 20}}));
    ring.surface.emplace_back(1, cornersOf({{12, 12}, {14, 14}}));
    return {ring, rectangle("腫瘍", {{-5, -5}, {std::sqrt(7), 7}})};
}

std::string annotation(const std::string& properties, const std::string& type,
                       const std::string& coordinates) {
    return std::format(R"({{"type": "Feature", "properties": {{"objectType": "annotation"{}}},
                           "geometry": {{"type": "{}", "coordinates": {}}}}})",
                       properties, type, coordinates);
}

constexpr const char* square = "[[[0,0],[10,0],[10,10],[0,10],[0,0]]]";

QString noticesOf(const RegionFile& file) {
    return noticesIn({.summary = {.notices = file.notices}});
}

} // namespace

class RegionFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesAndCoordinatesComeBackExactly() {
        const Scratch scratch;
        writeRegions(scratch / "a.geojson", awkwardRegions(), {});
        const RegionFile read = placedOn({}, readRegions(scratch / "a.geojson", quietJob), "");
        QVERIFY(read.regions == awkwardRegions());
        QVERIFY(read.notices.empty());
        // In the ring, in its hole, and on the island in that.
        QCOMPARE(cellsIn(std::vector<Point>{{5, 5}, {11, 11}, {13, 13}}, read.regions[0]),
                 (std::vector<std::uint32_t>{0, 2}));
        VERIFY_CONTAINS(readFile(scratch / "a.geojson").c_str(), R"("objectType":"annotation")");
    }

    void saysWhatItMadeOfAnotherToolsFile() {
        const Scratch scratch;
        const std::string tumour = R"(, "classification": {"name": "Tumor"})";
        const auto file = scratch.write(
            "qupath.geojson",
            std::format(
                R"([{}, {}, {}, {}, {}, {{"type": "Feature", "geometry": null}}])",
                annotation(tumour, "Polygon", square),
                annotation(tumour, "MultiPolygon",
                           std::format("[{}, [[[5,0],[15,0],[15,10],[5,10],[5,0]]]]", square)),
                annotation(R"(, "name": "Ruler")", "LineString", "[[0,0],[9,9]]"),
                annotation(R"(, "name": "Bow")", "Polygon", "[[[0,0],[4,2],[4,0],[0,2],[0,0]]]"),
                annotation("", "Polygon", square)));
        const RegionFile read = readRegions(file, quietJob);
        std::vector<std::pair<std::string, double>> areas;
        std::ranges::transform(read.regions, std::back_inserter(areas), [](const Region& region) {
            return std::pair(region.name, areaOf(region.surface));
        });
        QVERIFY(areas ==
                (decltype(areas){{"Tumor", 100}, {"Tumor 2", 150}, {"Bow", 4}, {"Region 1", 100}}));
        for (const char* part : {"\"Ruler\", which encloses no area", "named \"Tumor 2\"",
                                 "\"Bow\" crosses itself", "1 object beside"}) {
            VERIFY_CONTAINS(noticesOf(read), part);
        }
        VERIFY_CONTAINS(noticesOf(placedOn({}, read, "")), "states no unit");
    }

    void pixelsAreNeverTakenForMicrometres() {
        const Scratch scratch;
        const Dataset tissue{
            .images = {{.name = "H&E",
                        .toTissue = {.xAxis = {0, 2}, .yAxis = {2, 0}, .origin = {100, 0}}}}};
        const RegionFile read =
            readRegions(scratch.write("a.geojson", annotation("", "Polygon", square)), quietJob);
        VERIFY_REFUSED(placedOn(tissue, read, ""), "\"H&E\" for that image's pixels");
        VERIFY_REFUSED(placedOn(tissue, read, "DAPI"), "no image of this data");
        QCOMPARE(areaOf(placedOn(tissue, read, "0.5").regions[0].surface), 25.0);
        const Regions placed = placedOn(tissue, read, "H&E").regions;
        QCOMPARE(boundsOf(placed[0].surface).high, (Point{120, 20}));

        writeRegions(scratch / "b.geojson", placed, tissue, "H&E");
        const RegionFile again = readRegions(scratch / "b.geojson", quietJob);
        QVERIFY(again.regions == read.regions);
        QVERIFY(placedOn(tissue, again, "").regions == placed);
    }

    void refusesWhatHoldsNoRegion() {
        const Scratch scratch;
        for (const auto& [text, message] : std::vector<std::pair<std::string, QString>>{
                 {"x,y\n1,2\n", "cannot be read as GeoJSON"},
                 {"{}", "no polygon"},
                 {annotation("", "Polygon", "[[]]"), "no polygon"},
                 {annotation("", "Polygon", "[[0, 0], [1, 1]]"), "cannot be read"},
                 {annotation("", "Polygon", "[[[0,0],[1e300,0],[0,1],[0,0]]]"), "beyond any"}}) {
            const auto file = scratch.write("bad.geojson", text);
            VERIFY_REFUSED(readRegions(file, quietJob), message);
        }
    }

    void damageEndsInRegionsOrARefusal() {
        const Scratch scratch;
        writeRegions(scratch / "a.geojson", awkwardRegions(), {});
        const std::string whole = readFile(scratch / "a.geojson");
        Random random(1);
        int survived = 0;
        for (int trial = 0; trial < 600; ++trial) {
            std::string text = whole;
            text[random.below(text.size())] =
                std::string_view("0123456789[],e-\"")[random.below(16)];
            text.resize(trial % 4 == 0 ? random.below(text.size()) : text.size());
            std::ignore = refusal([&] {
                for (const Region& region :
                     readRegions(scratch.write("b", text), quietJob).regions) {
                    QCOMPARE_GT(areaOf(region.surface), 0);
                    ++survived;
                }
            });
        }
        QCOMPARE_GT(survived, 100);
    }
};

JUXTA_SUITE(RegionFileTest)

} // namespace juxta::test

#include "region_file_test.moc"
