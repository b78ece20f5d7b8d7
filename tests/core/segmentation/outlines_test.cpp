#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/segmentation/outlines.h"
#include "core/spatial/geos_support.h"
#include "core/spatial/rings.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <numbers>

namespace juxta::test {
namespace {

/// Cells are numbered from 2, so that some have no transcripts. Those with nuclei come first.
struct Scene {
    explicit Scene(Point place = {}) : origin(place) {
        addNucleus(0, circleAround({-300, 0}, 2.5));
        addNucleus(1, circleAround({-300, 50}, 2.5));
    }

    void addNucleus(int cell, std::vector<Point> ring) {
        std::ranges::transform(ring, ring.begin(), [&](Point vertex) { return vertex + origin; });
        nuclei.rings.addRow(ring);
        owners.push_back(cell);
        nuclei.ids.resize(cell + 1);
        nuclei.shapes.resize(cell + 1, momentsOf(ring));
    }

    void add(int cell, Point position) {
        transcripts.x.push_back(static_cast<float>(origin.x + position.x));
        transcripts.y.push_back(static_cast<float>(origin.y + position.y));
        cells.push_back(cell);
    }

    /// Evenly over the part of a ring's surface that lies within `halfAngle` of the X axis.
    void fill(int cell, Point centre, double inner, double outer, int count,
              double halfAngle = std::numbers::pi) {
        for (int i = 0; i < count; ++i) {
            const double radius = std::sqrt(random.uniform(inner * inner, outer * outer));
            add(cell, centre + direction(random.uniform(-halfAngle, halfAngle)) * radius);
        }
    }

    Ragged<Point> trace() {
        nuclei.ringsOfCell = groupByLabel(owners, nuclei.size());
        return traceOutlines(transcripts, cells,
                             std::max<std::size_t>(std::ranges::max(cells) + 1, nuclei.size()),
                             nuclei, quietJob);
    }

    Point origin;
    Random random{1};
    Nuclei nuclei{.usualRadius = 2.5};
    std::vector<std::int32_t> owners;
    Transcripts transcripts;
    std::vector<std::int32_t> cells;
};

bool holds(char (*predicate)(GEOSContextHandle_t, const GEOSGeometry*, const GEOSGeometry*),
           Ring first, Ring second) {
    return boundsOf(first).overlaps(boundsOf(second)) &&
           predicate(geos::context(), geos::polygonOf(first).get(),
                     geos::polygonOf(second).get()) == 1;
}

/// The first broken promise about the rings themselves, as GEOS judges it.
QString flawIn(const Ragged<Point>& rings, std::span<const std::int32_t> cells) {
    const IndexRows members = groupByLabel(cells, rings.size());
    const auto isFloat = [](Point vertex) {
        return vertex == Point{static_cast<float>(vertex.x), static_cast<float>(vertex.y)};
    };
    for (std::size_t cell = 0; cell < rings.size(); ++cell) {
        const Ring ring = rings[cell];
        if (ring.empty() != members[cell].empty()) {
            return QString("%1 has a ring or transcripts, but not both").arg(cell);
        }
        if (!ring.empty() && (ring.size() < 4 || !std::ranges::all_of(ring, isFloat) ||
                              GEOSisValid_r(geos::context(), geos::polygonOf(ring).get()) != 1)) {
            return QString("%1 is invalid").arg(cell);
        }
        for (std::size_t other = 0; other < cell; ++other) {
            if (holds(GEOSIntersects_r, ring, rings[other])) {
                return QString("%1 meets %2").arg(cell).arg(other);
            }
        }
    }
    return {};
}

double areaOf(Ring ring) {
    return momentsOf(ring).area;
}

/// Nuclei that touch, overlap and repeat, and cells of every size that mingle.
Scene jumble(int seed) {
    Random random(seed);
    Scene scene(Point{1, -1} * std::array{0.0, 9000.0, 70000.0, 1e6}.at(seed % 4));
    const double width = random.uniform(25, 90);
    const auto anywhere = [&] { return Point{random.uniform(0, width), random.uniform(0, width)}; };
    Point centre;
    for (int cell = 2; cell < 60; ++cell) {
        centre = random.chance(0.1) ? centre : anywhere();
        for (int nucleus = 0; cell < 40 && (nucleus == 0 || random.chance(0.15)); ++nucleus) {
            scene.addNucleus(
                cell, circleAround(centre + direction(random.uniform(0, 7)) * (6.0 * nucleus),
                                   random.uniform(1, 4)));
        }
        const double outer = random.chance(0.1) ? 0 : random.uniform(1, 12);
        scene.fill(cell, centre, outer * random.uniform(0, 0.9), outer,
                   static_cast<int>(std::exp(random.uniform(-0.3, 6))));
    }
    return scene;
}

} // namespace

class OutlinesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyJumbleGivesValidRingsThatAreApart() {
        for (int seed = 0; seed < 200; ++seed) {
            Scene scene = jumble(seed);
            const QString flaw = flawIn(scene.trace(), scene.cells);
            QVERIFY2(flaw.isEmpty(), qPrintable(QString("Seed %1: %2").arg(seed).arg(flaw)));
        }
    }

    void ringsAreApartAcrossTiles() {
        const Dataset tissue = simulated(1500);
        Scene scene;
        scene.transcripts = *tissue.transcripts;
        scene.cells = tissue.cellOfTranscript;
        std::ranges::for_each(scene.cells, [](auto& cell) { cell += cell == noLabel ? 0 : 2; });
        QCOMPARE(flawIn(scene.trace(), scene.cells), "");
    }

    void tinyCellsHaveArea() {
        Scene scene;
        for (const int count : {1, 2, 3}) {
            for (int i = 0; i < count; ++i) {
                scene.add(1 + count, {20.0 * count + i, 0}); // In a line
                scene.add(4 + count, {20.0 * count, 20});    // On one spot
                scene.add(7 + count, {0, 40});               // And on each other's
            }
        }
        const Ragged<Point> rings = scene.trace();
        QCOMPARE(flawIn(rings, scene.cells), "");
        for (std::size_t row = 0; row < scene.cells.size(); ++row) {
            const Ring ring = rings[scene.cells[row]];
            QCOMPARE_GT(areaOf(ring), 0.1);
            QVERIFY(scene.cells[row] > 7 ||
                    signedDistance(ring, scene.transcripts.position(row)) < 0);
        }
    }

    void areaIsTrueAtAnyDensityDespiteStrays() {
        for (const int count : {25, 150, 1500}) {
            Scene scene;
            for (int cell = 2; cell < 42; ++cell) {
                scene.addNucleus(cell, circleAround({60.0 * cell, 0}, 2.5));
                scene.fill(cell, {60.0 * cell, 0}, 0, 7, count);
                scene.fill(cell, {60.0 * cell, 0}, 7, 16, count / 12);
            }
            const Ragged<Point> rings = scene.trace();
            std::vector<double> areas(40);
            for (std::size_t i = 0; i < areas.size(); ++i) {
                areas[i] = areaOf(rings[i + 2]);
            }
            VERIFY_NEAR(median(areas) / (49 * std::numbers::pi), 1, 0.2);
        }
    }

    void followsABentCell() {
        Scene scene;
        scene.fill(2, {}, 9, 15, 600, 2);
        const Ragged<Point> rings = scene.trace();
        QCOMPARE_GT(signedDistance(rings[2], {5, 0}), 1);
        for (const double angle : {-1.8, 0.0, 1.8}) {
            QCOMPARE_LT(signedDistance(rings[2], direction(angle) * 12), 0);
        }
    }

    void aCellWithinAnotherKeepsItsPlace() {
        Scene scene;
        scene.fill(2, {}, 5, 12, 900);
        scene.fill(3, {}, 0, 4.5, 150);
        const Ragged<Point> rings = scene.trace();
        QCOMPARE(flawIn(rings, scene.cells), "");
        QCOMPARE_GT(areaOf(rings[2]), 330);
        QCOMPARE_GT(areaOf(rings[3]), 50);
    }

    void enclosesNucleiThatAlmostTouch() {
        for (const double gap : {0.02, 0.1, 0.4, 1.0}) {
            Scene scene({5000.3, 0.4});
            for (int cell = 2; cell < 38; ++cell) {
                const Point centre = Point{cell % 6 * 1.0, std::floor(cell / 6.0)} * (6 + gap);
                scene.addNucleus(cell, circleAround(centre, 3));
                scene.fill(cell, centre, 0, 6, cell % 2 == 0 ? 2 : 300);
            }
            const Ragged<Point> rings = scene.trace();
            QCOMPARE(flawIn(rings, scene.cells), "");
            for (std::size_t cell = 2; cell < rings.size(); ++cell) {
                QVERIFY(holds(GEOSContains_r, rings[cell], scene.nuclei.rings[cell]));
            }
        }
    }

    void enclosesEveryNucleusOfACell() {
        Scene scene;
        for (const Point centre : {Point{0, 0}, Point{18, 3}, Point{-4, 9}}) {
            scene.addNucleus(2, circleAround(centre, 2.5));
        }
        scene.addNucleus(3, circleAround({9, 1.5}, 2.5)); // Between two of them
        scene.fill(2, {}, 0, 4, 30);
        scene.fill(3, {9, 1.5}, 0, 5, 200);
        scene.fill(4, {-2, 4.5}, 0, 3, 100);
        const Ragged<Point> rings = scene.trace();
        QCOMPARE(flawIn(rings, scene.cells), "");
        for (const std::size_t nucleus : {2, 3, 4}) {
            QVERIFY(holds(GEOSContains_r, rings[2], scene.nuclei.rings[nucleus]));
        }
        QVERIFY(holds(GEOSContains_r, rings[3], scene.nuclei.rings[5]));
    }

    void aCellStrewnOverTheSlideStaysSmall() {
        Scene scene;
        scene.fill(2, {}, 0, 1e5, 2000);
        scene.add(2, {1e30, -1e30});
        const Ragged<Point> rings = scene.trace();
        QCOMPARE(flawIn(rings, scene.cells), "");
        QCOMPARE_LT(areaOf(rings[2]), 1000);
    }
};

JUXTA_SUITE(OutlinesTest)

} // namespace juxta::test

#include "outlines_test.moc"
