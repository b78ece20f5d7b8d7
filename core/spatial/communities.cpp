#include "core/spatial/communities.h"

#include <igraph/igraph.h>
#include <memory>
#include <stdexcept>

namespace juxta {
namespace {

static_assert(IGRAPH_THREAD_SAFE, "igraph's handlers and generator must be per thread");

thread_local const Job* runningJob = nullptr;

void check(igraph_error_t status) {
    if (status == IGRAPH_INTERRUPTED) {
        throw Cancelled();
    }
    if (status != IGRAPH_SUCCESS) {
        throw std::runtime_error(std::string("igraph: ") + igraph_strerror(status));
    }
}

/// Stands in for igraph's default generator on this thread, so that no other thread draws from it.
class OwnGenerator {
public:
    explicit OwnGenerator(std::uint64_t seed) {
        check(igraph_rng_init(&own_, &igraph_rngtype_pcg32));
        igraph_rng_seed(&own_, seed);
        before_ = igraph_rng_set_default(&own_);
    }
    OwnGenerator(const OwnGenerator&) = delete;
    OwnGenerator& operator=(const OwnGenerator&) = delete;
    ~OwnGenerator() {
        igraph_rng_set_default(before_);
        igraph_rng_destroy(&own_);
    }

private:
    igraph_rng_t own_{};
    igraph_rng_t* before_ = nullptr;
};

/// `divide(graph, membership)` fills in the part of each node, and returns igraph's status.
template <typename Divide>
IndexRows partsOf(const Edges& edges, std::size_t nodeCount, const Job& job, const Divide& divide) {
    runningJob = &job;
    igraph_set_error_handler(igraph_error_handler_ignore); // The default one aborts
    igraph_set_interruption_handler([] { return runningJob->stop.stop_requested(); });
    check(igraph_setup());

    std::vector<igraph_int_t> ends;
    ends.reserve(2 * edges.size() + 1); // igraph wants an address even for no edges
    for (const Edge edge : edges) {
        ends.insert(ends.end(), {edge.first, edge.second});
    }
    const igraph_vector_int_t view = igraph_vector_int_view(ends.data(), std::ssize(ends));
    igraph_t graph;
    check(igraph_create(&graph, &view, static_cast<igraph_int_t>(nodeCount), false));
    const std::unique_ptr<igraph_t, decltype(&igraph_destroy)> graphOwner(&graph, igraph_destroy);
    igraph_vector_int_t membership;
    check(igraph_vector_int_init(&membership, 0));
    const std::unique_ptr<igraph_vector_int_t, decltype(&igraph_vector_int_destroy)> owner(
        &membership, igraph_vector_int_destroy);

    check(divide(&graph, &membership));
    const std::vector<std::int32_t> labels(VECTOR(membership), VECTOR(membership) + nodeCount);
    return groupByLabel(labels, labels.empty() ? 0 : std::ranges::max(labels) + 1);
}

} // namespace

IndexRows connectedComponents(const Edges& edges, std::size_t nodeCount, const Job& job) {
    return partsOf(edges, nodeCount, job, [](const igraph_t* graph, igraph_vector_int_t* parts) {
        return igraph_connected_components(graph, parts, nullptr, nullptr, IGRAPH_WEAK);
    });
}

IndexRows leidenCommunities(const Edges& edges, std::size_t nodeCount, double resolution,
                            std::uint64_t seed, const Job& job) {
    constexpr double randomness = 0.01;
    constexpr int iterations = 2;
    if (edges.empty()) { // Modularity is undefined
        return connectedComponents(edges, nodeCount, job);
    }
    return partsOf(edges, nodeCount, job, [&](const igraph_t* graph, igraph_vector_int_t* parts) {
        const OwnGenerator generator(seed);
        return igraph_community_leiden_simple(graph, nullptr, IGRAPH_LEIDEN_OBJECTIVE_MODULARITY,
                                              resolution, randomness, false, iterations, parts,
                                              nullptr, nullptr);
    });
}

} // namespace juxta
