#include "core/base/random.h"
#include "core/spatial/point_index.h"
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
};

JUXTA_SUITE(PointIndexTest)

} // namespace juxta::test

#include "point_index_test.moc"
