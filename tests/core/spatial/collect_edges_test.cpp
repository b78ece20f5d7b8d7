#include "core/base/random.h"
#include "core/spatial/collect_edges.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class CollectEdgesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithAPlainSort() {
        Random random(1);
        // Sizes on either side of each digit of the radix sort.
        for (const std::size_t nodes : {1, 40, 1024, 1025, 70'000, 1'200'000}) {
            Edges edges(5000);
            std::ranges::generate(edges, [&] {
                return Edge::between(random.below(nodes) / 999 * 999, random.below(nodes));
            });
            const Edges collected =
                collectEdges(edges.size(), nodes, quietJob,
                             [&](auto item, Edges& found) { found.push_back(edges[item]); });
            sortUnique(edges);
            QCOMPARE(collected, edges);
        }
        QVERIFY(collectEdges(0, 0, quietJob, {}).empty());
    }
};

JUXTA_SUITE(CollectEdgesTest)

} // namespace juxta::test

#include "collect_edges_test.moc"
