// Whole steps on simulated tissue; the argument is its number of cells.
#include "core/interactions/interact.h"
#include "core/segmentation/segment.h"
#include "core/simulation/simulate.h"

#include <benchmark/benchmark.h>

namespace juxta {
namespace {

Dataset tissueFor(const benchmark::State& state) {
    return simulateTissue({.cells = static_cast<int>(state.range(0))}, {}, {});
}

Cells cellsFor(const benchmark::State& state) {
    return simulateTissue(
               {.cells = static_cast<int>(state.range(0)), .density = 0.05, .cellsOnly = true}, {},
               {})
        .cells;
}

GraphOptions proximalOnly(int kp) {
    return {.kp = kp, .kirReach = {.rule = Length::Rule::None}};
}

void neighbours(benchmark::State& state, const GraphOptions& options, NearbyPairs nearby) {
    const Cells cells = cellsFor(state);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(buildCellGraph(cells, options, {}, {}, nearby));
    }
}

void intermediate(benchmark::State& state, int kp) {
    const Cells cells = cellsFor(state);
    const CellGraph graph = buildCellGraph(cells, proximalOnly(kp), {}, {});
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(
            intermediateEdges(cells, graph.proximal, graph.usualReach, {}, {}));
    }
}

void upToAMillion(benchmark::Benchmark* measure) {
    measure->Arg(100'000)->Arg(1'000'000)->UseRealTime()->MeasureProcessCPUTime()->Unit(
        benchmark::kSecond);
}

void interactions(benchmark::State& state) {
    const Dataset tissue = tissueFor(state);
    const CellGraph graph = buildCellGraph(tissue.cells, {}, {}, {});
    while (state.KeepRunning()) {
        state.counters["test AP"] = reconstructInteractions(tissue, graph, {}, {}, {}).model.testAp;
    }
}

void segmentation(benchmark::State& state) {
    const Dataset tissue = tissueFor(state);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(segment(tissue, {}, {}, {}));
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(tissue.transcripts->ids));
}

BENCHMARK_CAPTURE(neighbours, kp2, proximalOnly(2), NearbyPairs::Omitted)->Apply(upToAMillion);
BENCHMARK_CAPTURE(neighbours, kp5, proximalOnly(5), NearbyPairs::Omitted)->Apply(upToAMillion);
BENCHMARK_CAPTURE(neighbours, kp5AndNearby, proximalOnly(5), NearbyPairs::Listed)
    ->Apply(upToAMillion);
BENCHMARK_CAPTURE(neighbours, defaults, GraphOptions(), NearbyPairs::Listed)->Apply(upToAMillion);
BENCHMARK_CAPTURE(intermediate, kp2, 2)->Apply(upToAMillion);
BENCHMARK_CAPTURE(intermediate, kp5, 5)->Apply(upToAMillion);
BENCHMARK_CAPTURE(neighbours, hnsw, GraphOptions{.index = SpatialIndex::Hnsw}, NearbyPairs::Listed)
    ->Arg(100'000)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK(interactions)->Arg(2000)->Arg(20'000)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK(segmentation)->Arg(2000)->Arg(20'000)->UseRealTime()->Unit(benchmark::kSecond);

} // namespace
} // namespace juxta
