#include "core/spatial/louvain.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <igraph/igraph.h>

namespace juxta::test {
namespace {

using Membership = std::vector<igraph_int_t>;

Membership louvainOf(const Edges& edges, std::size_t nodes, std::uint64_t seed = 1) {
    const IndexRows communities = louvainCommunities(adjacencyOf(edges, nodes), seed, quietJob);
    Membership membership(nodes, -1);
    for (std::uint32_t community = 0; community < communities.size(); ++community) {
        for (const std::uint32_t node : communities[community]) {
            membership[node] = community;
        }
    }
    return membership;
}

/// The modularity of `membership` over that of igraph's own Louvain, both as igraph measures it.
double againstIgraph(const Edges& edges, const Membership& membership) {
    igraph_setup();
    igraph_rng_seed(igraph_rng_default(), 1);
    std::vector<igraph_int_t> ends;
    for (const Edge edge : edges) {
        ends.insert(ends.end(), {edge.first, edge.second});
    }
    const igraph_vector_int_t endsView = igraph_vector_int_view(ends.data(), std::ssize(ends));
    igraph_t graph;
    igraph_create(&graph, &endsView, std::ssize(membership), false);
    const auto modularityOf = [&](const igraph_vector_int_t& communities) {
        double modularity = NAN;
        igraph_modularity(&graph, &communities, nullptr, 1, false, &modularity);
        return modularity;
    };
    igraph_vector_int_t theirs;
    igraph_vector_int_init(&theirs, 0);
    igraph_community_multilevel(&graph, nullptr, 1, &theirs, nullptr, nullptr);
    const double ratio =
        modularityOf(igraph_vector_int_view(membership.data(), std::ssize(membership))) /
        modularityOf(theirs);
    igraph_vector_int_destroy(&theirs);
    igraph_destroy(&graph);
    return ratio;
}

} // namespace

class LouvainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void partsARingOfCliques() {
        constexpr std::uint32_t nodes = 30;
        Edges edges;
        Membership cliques(nodes);
        for (std::uint32_t node = 0; node < nodes; ++node) {
            cliques[node] = node / 5;
            for (std::uint32_t other = node / 5 * 5; other < node; ++other) {
                edges.push_back({other, node});
            }
            if (node % 5 == 4) {
                edges.push_back(Edge::between(node, (node + 1) % nodes));
            }
        }
        for (const std::uint64_t seed : {1, 2, 3}) {
            QCOMPARE(louvainOf(edges, nodes, seed), cliques);
        }
    }

    void leavesUnlinkedNodesAlone() {
        QCOMPARE(louvainOf({{1, 3}}, 4), (Membership{0, 1, 2, 1}));
        QCOMPARE(louvainOf({}, 2), (Membership{0, 1}));
        QVERIFY(louvainOf({}, 0).empty());
    }

    void reachesTheModularityThatIgraphDoes() {
        const Cells cells = randomCells(10'000, 1);
        for (const int kp : {2, 3, 5, 12}) {
            const Edges edges = buildCellGraph(cells, {.kp = kp}, {}, quietJob).proximal;
            VERIFY_NEAR(againstIgraph(edges, louvainOf(edges, cells.size())), 1, 0.005);
        }
    }
};

JUXTA_SUITE(LouvainTest)

} // namespace juxta::test

#include "louvain_test.moc"
