#include "core/regions/subset.h"
#include "core/spatial/rings.h"
#include "tests/support/fixtures.h"
#include "tests/support/region_fixtures.h"
#include "tests/support/suite.h"

#include <set>

namespace juxta::test {

class SubsetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithTheDistanceToAnyOutline() {
        const std::vector<Point> positions = randomCells(2000, 1).positions;
        for (std::uint64_t seed = 2; seed < 22; ++seed) {
            // Random vertices, so that it crosses itself all over.
            const std::vector<Point> outline = randomCells(3 + seed * seed / 2, seed).positions;
            std::vector<std::uint32_t> inside;
            for (std::uint32_t cell = 0; cell < positions.size(); ++cell) {
                if (signedDistance(outline, positions[cell]) < 0) {
                    inside.push_back(cell);
                }
            }
            QVERIFY(!inside.empty());
            QCOMPARE(cellsIn(positions, outline), inside);
        }
        QVERIFY(cellsIn(positions, std::vector<Point>()).empty());
        QVERIFY(cellsIn(positions, std::vector<Point>{{0, 5}, {500, 5}}).empty());
    }

    void aCellOnASharedSideLiesInOneRegion() {
        const std::vector<Point> positions = {{10, 5}, {5, 10}, {10, 10}, {15, 10}, {10, 15}};
        std::size_t found = 0;
        for (const Point low : {Point{0, 0}, Point{10, 0}, Point{0, 10}, Point{10, 10}}) {
            found += cellsIn(positions, rectangle("", {low, low + Point{10, 10}})).size();
        }
        QCOMPARE(found, positions.size());
    }

    void mendingKeepsAllThatALassoEncloses() {
        const Surface bow = mended({{{{0, 0}, {4, 2}, {4, 0}, {0, 2}}}});
        QCOMPARE(bow.size(), 2U);
        QCOMPARE(areaOf(bow), 4.0);
        // It runs past its start, and so goes twice around the square from (1, 1) to (3, 3).
        const Surface twice =
            mended({{{{0, 0}, {4, 0}, {4, 4}, {1, 4}, {1, 1}, {3, 1}, {3, 3}, {0, 3}}}});
        QCOMPARE(areaOf(twice), 15.0);
        QVERIFY(SurfaceIndex(twice).contains({2, 2}));
        QVERIFY(mended({{{{0, 0}, {1, 1}, {2, 2}}}}).empty());
    }

    void aSubsetKeepsWhatBelongsToItsCells() {
        const Dataset whole = simulated(100);
        const std::vector<std::uint32_t> cells = {70, 3, 41};
        const Dataset part = subsetOf(whole, cells);
        QCOMPARE(part.cells.ids, take(whole.cells.ids, cells));
        QCOMPARE(part.cells.types.names, whole.cells.types.names);
        QCOMPARE(part.cells.types.codes, take(whole.cells.types.codes, cells));
        QVERIFY(std::ranges::equal(part.expression.cells[0], whole.expression.cells[70]));
        QVERIFY(countTranscripts(*part.transcripts, part.cellOfTranscript, 3).cells.values ==
                part.expression.cells.values);
        QCOMPARE(std::ranges::count(part.cellOfTranscript, noLabel), 0);
        QCOMPARE(std::set(part.nuclei.owners.names.begin(), part.nuclei.owners.names.end()),
                 std::set(part.cells.ids.begin(), part.cells.ids.end()));
    }

    void samplesWithoutCellsAreDropped() {
        Dataset whole = simulated(90);
        whole.cells.samples.names = {"a", "b", "c"};
        whole.cells.samples.codes.resize(90);
        std::ranges::generate(whole.cells.samples.codes,
                              [cell = 0]() mutable { return cell++ % 3; });
        const Dataset part = subsetOf(whole, std::vector<std::uint32_t>{0, 2, 3, 5});
        QCOMPARE(part.cells.samples.texts(), (std::vector<std::string>{"a", "c", "a", "c"}));
        QCOMPARE(part.cells.sampleCount(), 2U);
        QCOMPARE(buildCellGraph(part.cells, paperGraph(), {}, quietJob).proximal.size(), 2U);
        QCOMPARE(subsetOf(whole, {}).cells.sampleCount(), 1U);
    }

    void aRegionTakesLooseTranscriptsAndNucleiByTheirPlace() {
        Dataset raw = simulated(100);
        Box box = boundsOf(raw.cells.positions);
        box.high.x = box.centre().x;
        raw.cells = {};
        raw.expression = {};
        raw.cellOfTranscript.clear();
        const Dataset part = restrictedTo(raw, rectangle("Left", box));
        std::size_t inside = 0;
        for (std::size_t row = 0; row < raw.transcripts->size(); ++row) {
            inside += box.contains(raw.transcripts->position(row)) ? 1 : 0;
        }
        QCOMPARE(part.transcripts->size(), inside);
        VERIFY_NEAR(part.nuclei.size(), 50, 15.0);
        VERIFY_CONTAINS(noticesIn(part), "Only the region \"Left\"");
        VERIFY_REFUSED(restrictedTo(raw, rectangle("Far", {{9e3, 9e3}, {1e4, 1e4}})),
                       "holds no cell");
    }
};

JUXTA_SUITE(SubsetTest)

} // namespace juxta::test

#include "subset_test.moc"
