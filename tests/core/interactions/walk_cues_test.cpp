#include "core/interactions/walk_cues.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class WalkCuesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void weighsTheWalksAlongAPath() {
        // 0 - 1 - 2 - 3, whose degrees with a self-loop are 2, 3, 3 and 2; and cell 4 alone.
        const IndexRows path = adjacencyOf(Edges{{0, 1}, {1, 2}, {2, 3}}, 5);
        Matrix cues(3, 1 + walkCueCount(2));
        fillWalkCues(path, 2, {{0, 2}, {0, 3}, {1, 4}}, cues, 1, quietJob);
        const auto weight = [&](std::size_t pair, std::size_t column) {
            return std::expm1(3 * cues[pair][column]) / 1000;
        };
        const double end = 1 / std::sqrt(6.0);

        VERIFY_NEAR(std::expm1(cues[0][1]), 1, 1e-5);
        VERIFY_NEAR(std::expm1(cues[0][2]), 2, 1e-5);
        VERIFY_NEAR(std::expm1(cues[0][3]), 1, 1e-5);
        VERIFY_NEAR(weight(0, 5), end / 3, 1e-5);
        VERIFY_NEAR(weight(0, 4), end / 3 * (1 / 2.0 + 2 / 3.0), 1e-5);

        QCOMPARE(cues[1][3], 0.0F);
        QCOMPARE(cues[1][5], 0.0F);
        VERIFY_NEAR(weight(1, 4), end * end / 3, 1e-5);
        VERIFY_NEAR(weight(1, 6), end * end / 3 * (1 + 2 / 3.0), 1e-5);
        QCOMPARE(std::ranges::max(cues[2].subspan(3)), 0.0F);
    }
};

JUXTA_SUITE(WalkCuesTest)

} // namespace juxta::test

#include "walk_cues_test.moc"
