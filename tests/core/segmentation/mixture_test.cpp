#include "core/base/random.h"
#include "core/segmentation/mixture.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class MixtureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSlopeIsTheDerivativeOfTheTotal() {
        Random random(1);
        const auto draw = [&](double low, double high) {
            Lanes lanes;
            std::ranges::generate(lanes, [&] { return random.uniform(low, high); });
            return lanes;
        };
        const CellShape shape(ShapeHints{.baseLogRadius = 2}, {});
        Rivals rivals{
            .density = draw(0.5, 2), .driftPeak = draw(0, 0.1), .driftFall = draw(-0.05, -0.02)};
        rivals.shapes.fill(&shape);
        for (int trial = 0; trial < 20; ++trial) {
            // With a sharp edge the cells' pull on it is exact only where one of them is far
            // deepest.
            const bool sharp = trial % 2 == 0;
            const TissueModel tissue{
                .reliance = {.density = 0, .edgeSharpness = sharp ? 2.0F : 1.0F},
                .background = 0.02F,
                .unseenShare = trial / 25.0F};
            Place place{.logDistance = sharp ? draw(4, 5) : draw(1.9, 2.6),
                        .squaredDistance = draw(20, 90),
                        .link = draw(0.1, 4),
                        .direction = {}};
            place.logDistance[2] = static_cast<float>(random.uniform(1.9, 2.1));
            const auto totalAt = [&](float growth) {
                Place moved = place;
                moved.logDistance[sharp ? 2 : 5] -= growth;
                return Mixture(moved, rivals, tissue, 0.05F).total(place.link);
            };
            const float slope =
                Mixture(place, rivals, tissue, 0.05F).slope(place.link)[sharp ? 2 : 5];
            QCOMPARE_GT(std::abs(slope), 1e-3F);
            VERIFY_NEAR(slope, (totalAt(0.002F) - totalAt(-0.002F)) / 0.004F,
                        0.002 + 0.02 * std::abs(slope));
        }
    }

    void aNucleusBelongsToItsCell() {
        const CellShape shape(ShapeHints{.baseLogRadius = 2}, {});
        Rivals rivals{
            .density = Lanes::Ones(), .driftPeak = Lanes::Zero(), .driftFall = Lanes::Zero()};
        rivals.shapes.fill(&shape);
        Place place{.logDistance = Lanes::Ones(),
                    .squaredDistance = Lanes::Ones(),
                    .link = Lanes::Ones(),
                    .direction = {}};
        place.logDistance[3] = Place::inNucleus;
        VERIFY_NEAR(Mixture(place, rivals, {}, 0.05F).share[3], 1, 1e-6);
    }
};

JUXTA_SUITE(MixtureTest)

} // namespace juxta::test

#include "mixture_test.moc"
