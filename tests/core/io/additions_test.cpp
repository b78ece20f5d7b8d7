#include "core/io/open_dataset.h"
#include "core/spatial/polygon.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <format>

namespace juxta::test {
namespace {

using Texts = std::vector<std::string>;

constexpr std::string_view cells =
    "id,u,v,x,y,kind,plate,A\n1,7,8,0,0,T,1,1\n2,9,6,100,100,B,2,1\n";

Dataset openWith(ImportOptions options, const std::string& name = "", std::string_view text = "") {
    const Scratch scratch;
    if (!name.empty()) {
        (name.starts_with("types") ? options.annotations : options.nuclei) =
            scratch.write(name, text);
    }
    return openDataset(scratch.write("table.csv", cells), quietJob, options);
}

} // namespace

class AdditionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesTheChosenColumns() {
        const Dataset dataset = openWith(
            {.umPerUnit = 2, .positions = "U, V", .typeColumn = "kind", .sampleColumn = "Plate"});
        QCOMPARE(dataset.cells.positions, (std::vector<Point>{{14, 16}, {18, 12}}));
        QCOMPARE(dataset.cells.types.texts(), (Texts{"T", "B"}));
        QCOMPARE(dataset.cells.sampleCount(), 2U);
        QCOMPARE(dataset.expression.genes, Texts{"A"});
        QVERIFY(dataset.inMicrometres);
        VERIFY_REFUSED(openWith({.positions = "u,w"}), "--positions");
        VERIFY_REFUSED(openWith({.sampleColumn = "plat"}), "--sample-column");
        VERIFY_REFUSED(openWith({.typeColumn = "knid"}), "--type-column");
    }

    void flagsAnUnlikelyUnit() {
        std::string text = "x,y,A\n";
        for (int cell = 0; cell < 100; ++cell) {
            text += std::format("{},{},1\n", cell % 10 * 100, cell / 10 * 100);
        }
        const Scratch scratch;
        const auto notices = [&](double factor) {
            return noticesIn(
                openDataset(scratch.write("px.csv", text), quietJob, {.umPerUnit = factor}));
        };
        QVERIFY(!notices(0.12).contains("unlikely"));
        VERIFY_CONTAINS(notices(1000), "unlikely");
    }

    void annotationsJoinByIdAndOverrule() {
        QCOMPARE(openWith({}, "types.csv", "Barcode,Cluster\n2,NK\n").cells.types.texts(),
                 (Texts{"", "NK"}));
        QCOMPARE(openWith({.typeColumn = "fine"}, "types.csv", "id,fine,type\n2,a,c\n1,b,c\n")
                     .cells.types.texts(),
                 (Texts{"b", "a"}));
    }

    void typesThatUnicodeComposesDifferentlyAreOne() {
        QCOMPARE(openWith({}, "types.csv", "id,type\n1,M\u00fcller\n2,MU\u0308LLER\n")
                     .cells.types.names.size(),
                 1U);
    }

    void takesQuPathsNucleiInPixels() {
        const std::string square =
            R"({"type": "Polygon", "coordinates": [[[400, 400], [408, 400], [408, 408], [400, 408], [400, 400]]]})";
        const std::string large =
            R"({"type": "Polygon", "coordinates": [[[0, 0], [500, 0], [500, 500], [0, 0]]]})";
        const std::string file =
            std::format(R"([{{"geometry": {0}, "properties": {{"objectType": "annotation"}}}},
            {{"id": "ab", "geometry": {0}, "nucleusGeometry": {1}, "properties": {{"objectType": "cell"}}}}])",
                        large, square);
        VERIFY_REFUSED(openWith({}, "n.geojson", file), "--nuclei-um-per-unit");
        const Dataset dataset = openWith({.nucleiUmPerUnit = 0.25}, "n.geojson", file);
        QCOMPARE(dataset.nuclei.owners.texts(), Texts{"ab"});
        QCOMPARE(momentsOf(dataset.nuclei.rings[0]).area, 4.0);
        VERIFY_REFUSED(openWith({}, "n.geojson", file.substr(0, 90)), "cannot be read as GeoJSON");
    }

    void tellsCentresFromVertices() {
        std::string centres = "x,y,label\n";
        for (int nucleus = 0; nucleus < 30; ++nucleus) {
            centres +=
                std::format("{},5,{}\n", 3 * nucleus, nucleus % 3 == 0 ? "tumour" : "stroma");
        }
        QCOMPARE(openWith({}, "n.csv", centres).nuclei.size(), 30U);
        QCOMPARE(
            openWith({}, "n.csv", "object_id,x,y\n7,0,0\n7,4,0\n7,0,4\n").nuclei.owners.texts(),
            Texts{"7"});
        VERIFY_REFUSED(openWith({}, "n.csv", "vertex_x,vertex_y\n0,0\n4,0\n0,4\n"),
                       "tells the outlines apart");
    }

    void centresBecomeCirclesAndKeepOnlyIdsThatAgree() {
        const Dataset agreeing = openWith({}, "n.csv", "id,x,y\n1,1,1\n2,99,99\n");
        QCOMPARE(agreeing.nuclei.owners.texts(), (Texts{"1", "2"}));
        VERIFY_NEAR(momentsOf(agreeing.nuclei.rings[1]).area, 28, 1);
        QCOMPARE(openWith({}, "n.csv", "x,y\n99,99\n1,1\n").nuclei.owners.texts(),
                 (Texts{"nucleus-1", "nucleus-2"}));
    }
};

JUXTA_SUITE(AdditionsTest)

} // namespace juxta::test

#include "additions_test.moc"
