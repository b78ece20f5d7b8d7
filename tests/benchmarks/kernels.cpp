// The fused kernels beside the same operations composed from LibTorch's own.
#include "core/base/random.h"
#include "core/learn/message_passing.h"

#include <benchmark/benchmark.h>

namespace juxta {
namespace {

constexpr std::int64_t nodes = 20'000;

/// Six neighbours each, nearby in memory as they are along the space-filling curve.
MessageGraph localGraph() {
    Random random(1);
    Edges edges;
    for (std::uint32_t node = 0; node < 3 * nodes; ++node) {
        edges.push_back(Edge::between(node / 3, (node / 3 + 1 + random.below(50)) % nodes));
    }
    return MessageGraph::undirected(edges, nodes, {});
}

void attentionStep(benchmark::State& state, decltype(&attend) form) {
    startRun({});
    const MessageGraph graph = localGraph();
    const Tensor features = torch::randn({nodes, state.range(0) * state.range(1)}).requires_grad_();
    const Tensor vector = torch::randn({state.range(0), state.range(1)}).requires_grad_();
    while (state.KeepRunning()) {
        form(graph, features, features, vector).backward(features.detach());
    }
    state.SetItemsProcessed(state.iterations() * nodes);
}

void propagationStep(benchmark::State& state, decltype(&propagate) form) {
    startRun({});
    const MessageGraph graph = localGraph();
    const Tensor features = torch::randn({nodes, 64}).requires_grad_();
    while (state.KeepRunning()) {
        form(graph, features, 6, 1).backward(features.detach());
    }
    state.SetItemsProcessed(state.iterations() * nodes);
}

BENCHMARK_CAPTURE(attentionStep, fused, attend)
    ->Args({2, 16})
    ->Args({3, 32})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(attentionStep, composed, composed::attend)
    ->Args({2, 16})
    ->Args({3, 32})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(propagationStep, fused, propagate)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(propagationStep, composed, composed::propagate)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace juxta
