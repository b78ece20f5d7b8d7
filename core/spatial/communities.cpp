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

} // namespace

IndexRows connectedComponents(const Edges& edges, std::size_t nodeCount, const Job& job) {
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

    check(igraph_connected_components(&graph, &membership, nullptr, nullptr, IGRAPH_WEAK));
    const std::vector<std::int32_t> labels(VECTOR(membership), VECTOR(membership) + nodeCount);
    return groupByLabel(labels, labels.empty() ? 0 : std::ranges::max(labels) + 1);
}

} // namespace juxta
