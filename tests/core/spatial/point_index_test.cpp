#include "core/base/random.h"
#include "core/spatial/point_index.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class PointIndexTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithBruteForceWhereDistancesTie() {
        Random random(1);
        std::vector<Point> points(400);
        std::ranges::generate(
            points, [&] { return Point{1.0 * random.below(15), 1.0 * random.below(15)}; });
        const PointIndex index(points);
        for (const Point query : points) {
            std::vector<Neighbour> all;
            all.reserve(points.size());
            for (std::uint32_t i = 0; i < points.size(); ++i) {
                all.push_back({.squaredDistance = squaredDistance(query, points[i]), .index = i});
            }
            std::ranges::sort(all, NearerFirst{points});
            std::array<Neighbour, 7> found;
            QVERIFY(std::ranges::equal(index.nearest(query, found), std::span(all).first(7), {},
                                       &Neighbour::index, &Neighbour::index));
            QCOMPARE(std::ssize(index.within(query, 2)),
                     std::ranges::count_if(all, [](auto one) { return one.squaredDistance <= 4; }));
        }
    }

    void findsNothingAmongNoPoints() {
        std::array<Neighbour, 3> found;
        QVERIFY(PointIndex({}).nearest({}, found).empty());
    }

    void visitsEachPairWithinReachOnce() {
        std::vector<Point> points = randomCells(600, 2).positions;
        // Whole numbers put many pairs at exactly the radius.
        for (Point& point : points) {
            point = {std::round(point.x / 10), std::round(point.y / 10)};
        }
        const std::vector<std::uint32_t> chosen = Random(1).pickIndices(600, 400);
        for (const double radius : {0.5, 1.0, 5.0, Box::infinity}) {
            Edges expected;
            for (const std::uint32_t a : chosen) {
                for (const std::uint32_t b : chosen) {
                    if (a < b && distance(points[a], points[b]) <= radius) {
                        expected.push_back({a, b});
                    }
                }
            }
            Edges found;
            forEachPairWithin(points, chosen, radius,
                              [&](auto a, auto b) { found.push_back(Edge::between(a, b)); });
            std::ranges::sort(expected);
            std::ranges::sort(found);
            QCOMPARE(found, expected);
        }
    }
};

JUXTA_SUITE(PointIndexTest)

} // namespace juxta::test

#include "point_index_test.moc"
