#include "core/spatial/polygon.h"
#include "tests/support/suite.h"

namespace juxta::test {

class PolygonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void measuresARectangleInEitherDirection() {
        std::vector<Point> ring = {{10, 10}, {16, 10}, {16, 12}, {10, 12}};
        for (int turn = 0; turn < 2; ++turn, std::ranges::reverse(ring)) {
            const Moments moments = momentsOf(ring);
            QCOMPARE(moments.area, 12.0);
            VERIFY_NEAR(distance(moments.centre, {13, 11}), 0, 1e-9);
            QCOMPARE(moments.spread.xx, 36.0 / 12);
            QCOMPARE(signedDistance(ring, {13, 10.5}), -0.5);
            QCOMPARE(signedDistance(ring, {19, 16}), 5.0);
        }
    }

    void computesTheFourBoundaryFeatures() {
        const auto diamond =
            boundaryFeatures(std::array<Point, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}});
        QCOMPARE(diamond, (std::array{2.0F, 1.0F, 0.5F, 2.0F}));
        const std::vector<Point> corner = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
        QCOMPARE(boundaryFeatures(corner)[1], 3.5F / 3);
        QCOMPARE_GT(signedDistance(corner, {1.4, 1.4}), 0);
    }
};

JUXTA_SUITE(PolygonTest)

} // namespace juxta::test

#include "polygon_test.moc"
