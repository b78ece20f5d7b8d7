#include "core/base/random.h"
#include "core/learn/node2vec.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

/// Five genes, of which the last has no link.
GeneNetworks threeCells() {
    const std::vector<GeneNetworks::Link> usual = {
        {0, 1, 0.5F}, {0, 2, -0.1F}, {1, 2, 0.2F}, {2, 3, 0.3F}};
    return {.geneCount = 5,
            .cells = Ragged<GeneNetworks::Link>::from({usual, {{0, 3, 0.4F}}, usual})};
}

} // namespace

class Node2vecTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void exactCooccurrenceMatchesSampledWalks() {
        const GeneNetworks networks = threeCells();
        Matrix strengths(5, 5);
        strengths[4][4] = 1;
        for (const auto [a, b, strength] : networks.cells[0]) {
            strengths[a][b] = strengths[b][a] = std::abs(strength);
        }
        constexpr int walks = 20000;
        Random random(1);
        const Matrix exact = walkCooccurrence(networks, 0);
        for (std::size_t start = 0; start < 5; ++start) {
            std::array<double, 5> met{};
            for (int walk = 0; walk < walks; ++walk) {
                std::size_t at = start;
                for (int step = 0; step < walkWindow; ++step) {
                    at = std::discrete_distribution<std::size_t>(
                        strengths[at].begin(), strengths[at].end())(random.engine());
                    met[at] += 1.0 / walks / walkWindow;
                }
            }
            for (std::size_t gene = 0; gene < 5; ++gene) {
                VERIFY_NEAR(exact[start][gene], met[gene], 0.01);
            }
        }
    }

    void equalNetworksGetEqualFeatures() {
        const Matrix features =
            node2vecFeatures(threeCells(), walkContext(threeCells(), 7, {}), quietJob);
        const auto difference = [&](std::size_t a, std::size_t b) {
            return dot(features[a], features[a]) + dot(features[b], features[b]) -
                   2 * dot(features[a], features[b]);
        };
        QCOMPARE_LT(difference(0, 10), 1e-5F);
        QCOMPARE_GT(difference(0, 5), 0.1F);
    }
};

JUXTA_SUITE(Node2vecTest)

} // namespace juxta::test

#include "node2vec_test.moc"
