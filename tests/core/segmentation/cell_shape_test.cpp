#include "core/base/random.h"
#include "core/segmentation/cell_shape.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

float logRadiusOf(std::size_t direction, double size, double elongation) {
    const Point unit = unitVector(direction);
    return static_cast<float>(size + elongation * (unit.x * unit.x - unit.y * unit.y));
}

CellShape shownAnEllipse(const ShapeHints& hints, const ShapePrior& prior, double size,
                         double elongation) {
    CellShape shape(hints, prior);
    ByDirection curvature;
    curvature.fill(200);
    for (int round = 0; round < 8; ++round) {
        ByDirection slope;
        for (std::size_t i = 0; i < directionCount; ++i) {
            slope[i] = curvature[i] * (logRadiusOf(i, size, elongation) - shape.logRadius[i]);
        }
        shape.observe(slope, curvature);
        shape.update(prior);
    }
    return shape;
}

} // namespace

class CellShapeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void directionsAgreeWithTheirVectors() {
        for (std::size_t direction = 0; direction < directionCount; ++direction) {
            const Point unit = unitVector(direction);
            VERIFY_NEAR(dot(unit, unit), 1, 1e-12);
            QCOMPARE(std::size_t{directionOf(7 * static_cast<float>(unit.x),
                                             7 * static_cast<float>(unit.y))},
                     direction);
        }
        QCOMPARE_LT(directionOf(-0.0F, 0), directionCount);
        QCOMPARE_LT(directionOf(-1e-20F, -5), directionCount);
    }

    void followsStrongEvidenceAndOtherwiseThePrior() {
        const ShapePrior prior;
        const ShapeHints hints{.baseLogRadius = 2};
        VERIFY_NEAR(CellShape(hints, prior).logRadius[9], 2, 1e-6);
        const CellShape fitted = shownAnEllipse(hints, prior, 1.7, 0.2);
        for (std::size_t direction = 0; direction < directionCount; ++direction) {
            VERIFY_NEAR(fitted.logRadius[direction], logRadiusOf(direction, 1.7, 0.2), 0.01);
            QCOMPARE_LT(fitted.variance[direction], 0.001F);
        }
    }

    void learnsHowNucleiForetellTheirCells() {
        Random random(3);
        ShapePrior prior;
        std::vector<CellShape> cells;
        for (int cell = 0; cell < 300; ++cell) {
            const ShapeHints hints{.baseLogRadius = 2,
                                   .size = random.normal(0.1),
                                   .elongation = {random.normal(0.1), 0}};
            cells.push_back(shownAnEllipse(hints, prior, 1.8 + 2 * hints.size + random.normal(0.06),
                                           1.5 * hints.elongation.x));
        }
        for (int round = 0; round < 20; ++round) {
            prior = learnShapePrior(cells, prior);
        }
        VERIFY_NEAR(prior.weights[0], -0.2, 0.02);
        VERIFY_NEAR(prior.weights[1], 2, 0.1);
        VERIFY_NEAR(prior.weights[2], 1.5, 0.05);
        VERIFY_NEAR(prior.variances[0], 0.06 * 0.06 + 0.001, 0.001);
    }
};

JUXTA_SUITE(CellShapeTest)

} // namespace juxta::test

#include "cell_shape_test.moc"
