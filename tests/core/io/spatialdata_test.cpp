#include "core/io/spatialdata.h"
#include "core/io/table_writer.h"
#include "tests/core/io/store_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <format>

namespace juxta::test {
namespace {

namespace fs = std::filesystem;
using Points = std::vector<Point>;

const std::string doubled = R"({"type":"scale","scale":[2,2,1]})";

std::string placedBy(const std::string& transformation) {
    return std::format(R"({{"axes":["x","y","z"],"coordinateTransformations":[{}],)"
                       R"("spatialdata_attrs":{{"feature_key":"probe","instance_key":"owner"}}}})",
                       transformation);
}

Labels labelsOf(const Texts& texts) {
    LabelsBuilder builder;
    for (const std::string& text : texts) {
        builder.add(text);
    }
    return builder.labels;
}

/// `root` is empty or ends in a slash.
void writeAnnData(const ZarrWriter& zarr, const std::string& root) {
    zarr.texts(root + "obs/_index", {"p", "q"});
    zarr.numbers(root + "obs/instance", {7, 3});
    zarr.texts(root + "obs/cell_type/categories", {"T", "B"});
    zarr.numbers(root + "obs/cell_type/codes", {1, -1});
    zarr.texts(root + "var/_index", {"A", "B", "C"});
    zarr.numbers(root + "obsm/spatial", {11, 10, 31, 10}, 2);
    zarr.group(root + "X", R"({"encoding-type":"csr_matrix","shape":[2,3]})");
    zarr.numbers(root + "X/data", {1, 2, 3});
    zarr.numbers(root + "X/indices", {0, 2, 1});
    zarr.numbers(root + "X/indptr", {0, 2, 3});
}

void writeTableOf(const ZarrWriter& zarr, const std::string& name, const std::string& regions) {
    zarr.group("tables/" + name,
               R"({"instance_key":"instance","region_key":"region","region":)" + regions + "}");
    writeAnnData(zarr, "tables/" + name + "/");
}

void writePoints(const ZarrWriter& zarr, const std::string& name,
                 const Texts& owners = {"7", "3"}) {
    zarr.group("points/" + name, placedBy(doubled));
    const fs::path folder = zarr.root / "points" / name / "points.parquet";
    fs::create_directories(folder);
    for (std::size_t part = 0; part < 2; ++part) {
        writeTable(folder / std::format("part.{}.parquet", part),
                   {{"x", std::vector(2, 10.0 + 20.0 * part)},
                    {"y", std::vector{9.0, 11.0}},
                    {"qv", std::vector{40.0, 5.0}},
                    {"probe", labelsOf({"A", "B"})},
                    {"owner", labelsOf({owners[part], owners[part]})}},
                   quietJob);
    }
}

/// Circles of radius 4, in the order opposite to the table's.
void writeCircles(const ZarrWriter& zarr, const std::string& name,
                  const std::string& transformation, const std::vector<double>& centres) {
    zarr.group("shapes/" + name, placedBy(transformation));
    zarr.numbers("shapes/" + name + "/coords", centres, 2);
    zarr.numbers("shapes/" + name + "/radius", {4, 4});
    zarr.numbers("shapes/" + name + "/Index", {3, 7});
}

/// Cells 7 and 3 at (10, 10) and (30, 10) of the points, whose coordinates "global" doubles.
struct Store {
    explicit Store(int version = 2) : zarr{scratch / "s.zarr", version} {
        writeTableOf(zarr, "table", R"("cells")");
        writePoints(zarr, "transcripts");
        writeCircles(zarr, "cells", doubled, {30, 10, 10, 10});
    }

    [[nodiscard]] Dataset open(const std::string& part = "") const {
        return readZarrStore(zarr.root, quietJob, {.part = part});
    }

    Scratch scratch;
    ZarrWriter zarr;
};

} // namespace

class SpatialdataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void opensAnnDataAlone() {
        for (const int version : {2, 3}) {
            const Scratch scratch;
            QVERIFY(!isZarrStore(scratch / ""));
            writeAnnData({scratch / "a.zarr", version}, "");
            QVERIFY(isZarrStore(scratch / "a.zarr"));
            const Dataset dataset = readZarrStore(scratch / "a.zarr", quietJob);
            QCOMPARE(dataset.cells.ids, (Texts{"p", "q"}));
            QCOMPARE(dataset.cells.types.texts(), (Texts{"B", ""}));
            QCOMPARE(dataset.expression.cells.values,
                     expressionOf({}, {{1, 0, 2}, {0, 3, 0}}).cells.values);
        }
    }

    void joinsTheElementsById() {
        for (const int version : {2, 3}) {
            const Dataset dataset = Store(version).open();
            QCOMPARE(dataset.cells.ids, (Texts{"7", "3"}));
            QCOMPARE(dataset.cells.positions, (Points{{11, 10}, {31, 10}}));
            QCOMPARE(dataset.cellOutlines.owners.texts(), (Texts{"3", "7"}));
            QCOMPARE(dataset.summary.transcriptsRead, 4U);
            QCOMPARE(dataset.transcripts->x, (std::vector<float>{10, 30}));
            QCOMPARE(cellIdsOfTranscripts(dataset), (Texts{"7", "3"}));
            QVERIFY(dataset.inMicrometres);
        }
    }

    void movesShapesIntoTheFrameOfThePoints() {
        const Store store;
        const std::string nuclei = "shapes/nuclei";
        store.zarr.group(nuclei, placedBy(R"({"type":"sequence","transformations":[
            {"type":"translation","translation":[10,0,0]},
            {"type":"affine","affine":[[4,0,0,2],[0,2,0,0]],"output":{"axes":["y","x"]}}]})"));
        // One shape of two polygons, the second the larger.
        store.zarr.numbers(nuclei + "/coords", {9, 9, 9, 8, 8, 8, 0, 0, 3, 0, 0, 5, 0, 0}, 2);
        store.zarr.numbers(nuclei + "/offset0", {0, 3, 7});
        store.zarr.numbers(nuclei + "/offset1", {0, 1, 2});
        store.zarr.numbers(nuclei + "/offset2", {0, 2});
        store.zarr.texts(nuclei + "/Index", {"7"});
        QCOMPARE(store.open().nuclei.rings.values, (Points{{0, 21}, {0, 27}, {5, 21}}));
    }

    void placesCellsByTheirShapes() {
        const Store store;
        store.zarr.numbers("tables/table/obsm/spatial", {22, 20, 62, 20}, 2); // In "global"
        QCOMPARE(store.open().cells.positions, (Points{{11, 10}, {31, 10}}));

        fs::remove_all(store.zarr.root / "tables/table/obsm");
        writeCircles(store.zarr, "cells", R"({"type":"identity"})", {60, 20, 20, 20});
        const Points centres = store.open().cells.positions;
        VERIFY_NEAR(distance(centres[0], {10, 10}) + distance(centres[1], {30, 10}), 0, 1e-9);

        store.zarr.numbers("shapes/cells/Index", {3, 8});
        VERIFY_REFUSED(store.open(), "has 1 cell with no shape");
    }

    void numbersParquetShapesFromZero() {
        const Store store;
        store.zarr.group("shapes/nuclei", placedBy(doubled));
        const std::string point =
            "\1" + bytesOf(std::vector<std::uint32_t>{1}) + bytesOf(std::vector{2.0, 8.0});
        writeTable(store.zarr.root / "shapes/nuclei/shapes.parquet",
                   {{"geometry", labelsOf({point})}, {"radius", std::vector{3.0}}}, quietJob);
        const Outlines nuclei = store.open().nuclei;
        QCOMPARE(nuclei.owners.texts(), Texts{"0"});
        VERIFY_NEAR(distance(nuclei.rings[0].back(), {2, 8}), 3, 0.1);

        writeTable(store.zarr.root / "shapes/nuclei/shapes.parquet",
                   {{"geometry", labelsOf({point})}, {"cell_id", labelsOf({"7"})}}, quietJob);
        QCOMPARE(store.open().nuclei.owners.texts(), Texts{"7"});
    }

    void tracesLabelsIntoTheFrameOfThePoints() {
        for (const int version : {2, 3}) {
            const Scratch scratch;
            const ZarrWriter zarr{scratch / "s.zarr", version};
            writeTableOf(zarr, "table", R"("cells")");
            fs::remove_all(zarr.root / "tables/table/obsm");
            writePoints(zarr, "transcripts");
            const std::string pyramid =
                R"({"multiscales":[{"axes":[{"name":"y"},{"name":"x"}],"datasets":[{"path":"s0"}],)"
                R"("coordinateTransformations":[{"type":"scale","scale":[10,20]}]}]})";
            for (const std::string name : {"labels/cells", "labels/nuclei"}) {
                zarr.group(name, version == 2 ? pyramid : R"({"ome":)" + pyramid + "}");
                zarr.numbers(name + "/s0", {0, 0, 0, 0, 7, 7, 3, 3, 7, 7, 3, 3}, 4);
            }
            const Dataset dataset = readZarrStore(zarr.root, quietJob);
            QCOMPARE(dataset.cells.ids, (Texts{"7", "3"}));
            QCOMPARE_LT(distance(dataset.cells.positions[0], {10, 10}), 1e-9);
            QCOMPARE_LT(distance(dataset.cells.positions[1], {30, 10}), 1e-9);
            QCOMPARE(dataset.cellOutlines.owners.texts(), (Texts{"3", "7"}));
            QCOMPARE(dataset.nuclei.size(), 2U);
            QCOMPARE_GT(refusalsOfDamage(zarr.root / "labels", 60,
                                         [&] { std::ignore = readZarrStore(zarr.root, quietJob); }),
                        10);
        }
    }

    void visiumKeepsItsBarcodesAndGetsMicrometres() {
        for (const auto& [barcodes, spacing] :
             {std::pair(Texts{"AAAACCCCGGGGTTTT-1", "AAAACCCCGGGGTTTA-1"}, 100.0),
              std::pair(Texts{"s_008um_00000_00000-1", "s_008um_00000_00002-1"}, 16.0)}) {
            const Store store;
            fs::remove_all(store.zarr.root / "points");
            store.zarr.texts("tables/table/obs/_index", barcodes);
            store.zarr.numbers("tables/table/obs/array_row", {0, 0});
            store.zarr.numbers("tables/table/obs/array_col", {0, 2});
            const Dataset dataset = store.open();
            QCOMPARE(dataset.cells.ids, barcodes);
            QCOMPARE(dataset.cellOutlines.owners[0], barcodes[1]);
            QVERIFY(dataset.inMicrometres);
            VERIFY_NEAR(distance(dataset.cells.positions[0], dataset.cells.positions[1]), spacing,
                        1e-9);
        }
    }

    void asksWhichPart() {
        const Store store;
        writeTableOf(store.zarr, "other", R"("cells")");
        store.zarr.texts("tables/other/var/_index", {"D", "E", "F"});
        writePoints(store.zarr, "more");
        VERIFY_REFUSED(store.open(), R"(--part: "other", "table")");
        VERIFY_REFUSED(store.open("other"), R"(--part: "other,more", "other,transcripts")");
        VERIFY_REFUSED(store.open("nope"), R"(no table, points or shapes "nope")");
        const Dataset dataset = store.open("other,more");
        QCOMPARE(dataset.expression.genes, (Texts{"D", "E", "F"}));
        VERIFY_CONTAINS(noticesIn(dataset), R"(Not opened: "table", "transcripts")");
    }

    void keepsRegionsApart() {
        const Store store;
        writeTableOf(store.zarr, "table", R"(["cells","second"])");
        store.zarr.texts("tables/table/obs/region", {"cells", "second"});
        store.zarr.numbers("tables/table/obs/instance", {7, 7});
        writeCircles(store.zarr, "second", doubled, {0, 0, 500, 0});
        const Dataset dataset = store.open();
        QCOMPARE(dataset.cells.ids, (Texts{"p", "q"}));
        QCOMPARE(dataset.cells.samples.texts(), (Texts{"cells", "second"}));
        VERIFY_NEAR(dataset.cells.positions[1].x, 500, 1e-6);
        QCOMPARE(dataset.transcripts->size(), 0U);
        QCOMPARE(store.open("transcripts").cells.ids, (Texts{"3", "7"}));
    }

    void distrustsTheIdsOfAnotherSegmentation() {
        const Store store;
        writePoints(store.zarr, "transcripts", {"3", "7"});
        const Dataset dataset = store.open();
        QVERIFY(dataset.cellOfTranscript.empty());
        VERIFY_CONTAINS(noticesIn(dataset), "are not those of the table");
    }

    void noticesAnIncompleteCopy() {
        const Store store;
        fs::remove(store.zarr.root / "tables/table/X/data/0");
        VERIFY_CONTAINS(noticesIn(store.open()), R"(chunks of "tables/table/X/data")");
        fs::remove(store.zarr.root / "points/transcripts/points.parquet/part.0.parquet");
        VERIFY_REFUSED(store.open(), "lacks part.0.parquet");
    }

    void survivesDamage() {
        for (const int version : {2, 3}) {
            const Store store(version);
            QCOMPARE_GT(refusalsOfDamage(store.zarr.root, 300, [&] { std::ignore = store.open(); }),
                        75);
        }
    }
};

JUXTA_SUITE(SpatialdataTest)

} // namespace juxta::test

#include "spatialdata_test.moc"
