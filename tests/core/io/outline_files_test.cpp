#include "core/io/open_dataset.h"
#include "core/io/outline_files.h"
#include "core/spatial/polygon.h"
#include "tests/core/io/parquet_fixtures.h"
#include "tests/core/io/store_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

/// A multipolygon of one ring in well-known binary.
std::string wkbOf(std::vector<Point> ring) {
    if (!ring.empty()) {
        ring.push_back(ring.front());
    }
    return "\1" + bytesOf<std::uint32_t>({6, 1}) + "\1" +
           bytesOf<std::uint32_t>({3, 1, static_cast<std::uint32_t>(ring.size())}) + bytesOf(ring);
}

std::string squareAt(Point corner, double side) {
    return wkbOf(
        {corner, corner + Point{side, 0}, corner + Point{side, side}, corner + Point{0, side}});
}

ArrowColumn listsOf(const ArrowColumn& items, const std::vector<std::int32_t>& offsets) {
    return arrow::ListArray::FromArrays(*columnOf<arrow::Int32Builder>(offsets), *items)
        .ValueOrDie();
}

Outlines outlinesIn(const std::filesystem::path& file, const Job& job = quietJob) {
    ImportSummary summary;
    return readOutlineFile(file, OutlinesOf::Cells, summary, job);
}

} // namespace

class OutlineFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void merscopeOutlinesAreRepairedOrCounted() {
        const Scratch scratch;
        std::ignore = scratch.write("cell_by_gene.csv", "cell,Fos\n1,1\n2,2\n3,3\n");
        writeParquet(scratch / "cell_boundaries.parquet",
                     {{"EntityID", columnOf<arrow::Int64Builder, int>({1, 2, 3, 3})},
                      {"ZIndex", columnOf<arrow::Int64Builder, int>({0, 0, 1, 2})},
                      {"Geometry", columnOf<arrow::BinaryBuilder>(
                                       Texts{wkbOf({{0, -3}, {9, 6}, {9, -6}, {0, 3}}), wkbOf({}),
                                             squareAt({20, 0}, 1), squareAt({20, 0}, 4)})}});
        const Dataset dataset = openDataset(scratch / "", quietJob);
        QCOMPARE(dataset.cells.ids, (Texts{"1", "3"}));
        QCOMPARE(momentsOf(dataset.cellOutlines.rings[0]).area, 36.0);
        QCOMPARE_LT(distance(dataset.cells.positions[0], {7, 0}), 1e-9);
        QCOMPARE_LT(distance(dataset.cells.positions[1], {22, 2}), 1e-9);
        for (const char* notice : {"largest loop of 1 self-crossing outline", "Left out 1 outline",
                                   "Left out 1 cell with no position"}) {
            VERIFY_CONTAINS(noticesIn(dataset), notice);
        }

        std::ignore =
            scratch.write("cell_metadata.csv", "EntityID,center_x,center_y\n1,0,0\n2,1,1\n3,2,2\n");
        QCOMPARE(openDataset(scratch / "", quietJob).cells.size(), 3U);
    }

    void readsGeoArrow() {
        const Scratch scratch;
        const ArrowColumn points =
            arrow::StructArray::Make(
                {numberColumn({0, 1, 0, 0, 5, 9, 5, 5}), numberColumn({0, 0, 1, 0, 5, 5, 9, 5})},
                Texts{"x", "y"})
                .ValueOrDie();
        const ArrowColumn polygons = listsOf(listsOf(points, {0, 4, 8}), {0, 1, 2});
        const auto file = scratch / "shapes.parquet";
        QCOMPARE(outlinesIn(writeParquet(file, {{"geometry", polygons}})).rings.offsets,
                 (std::vector<std::size_t>{0, 3, 6}));
        QCOMPARE(outlinesIn(writeParquet(file, {{"geometry", listsOf(polygons, {0, 2, 2})}}))
                     .rings.values,
                 (std::vector<Point>{{5, 5}, {9, 5}, {5, 9}}));
        QCOMPARE_GT(refusalsOfDamage(file, 200, [&] { std::ignore = outlinesIn(file); }), 50);
        const Outlines circles = outlinesIn(writeParquet(
            file, {{"geometry", points}, {"radius", numberColumn(std::vector(8, 2.0))}}));
        QCOMPARE(circles.rings[5][0], (Point{11, 5}));
    }

    void geoJsonIsCancelledWhileItIsParsed() {
        const Scratch scratch;
        // Parsing to its end would be refused.
        const auto file = scratch.write("cells.geojson", std::string(2'000'000, ' '));
        std::stop_source stop;
        const Job job{.stop = stop.get_token(), .onProgress = [&](std::string_view, double done) {
                          if (done > 0) {
                              stop.request_stop();
                          }
                      }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = outlinesIn(file, job));
    }
};

JUXTA_SUITE(OutlineFilesTest)

} // namespace juxta::test

#include "outline_files_test.moc"
