#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/learn/neighbour_axes.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <numbers>

namespace juxta::test {

class NeighbourAxesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findTheFeatureThatNeighboursShare() {
        // Cells lie along a chain. Feature 7 changes slowly along it, and the others are noise.
        for (const std::uint32_t cells : {600U, 5000U}) {
            Random random(1);
            Matrix features(cells, 20);
            Edges chain;
            for (std::uint32_t cell = 0; cell < cells; ++cell) {
                std::ranges::generate(features[cell], [&] { return random.normal(); });
                features[cell][7] = std::numbers::sqrt2_v<float> * std::sin(cell / 10.0F);
                if (cell > 0) {
                    chain.push_back({.first = cell - 1, .second = cell});
                }
            }
            const NeighbourAxes axes =
                AxisLearner(features, {}, quietJob).learn(adjacencyOf(chain, cells), quietJob);
            QCOMPARE(axes.joinsAlike, cells == 600);
            for (const Matrix* each : {&axes.broad, &axes.fine}) {
                const auto strongest = (*each)[NeighbourAxes::width - 1];
                QCOMPARE_GT(strongest[7] * strongest[7] / dot(strongest, strongest), 0.8);
            }
        }
    }
};

JUXTA_SUITE(NeighbourAxesTest)

} // namespace juxta::test

#include "neighbour_axes_test.moc"
