// Whole steps on simulated tissue; the argument is its number of cells.
#include "core/interactions/interact.h"
#include "core/segmentation/segment.h"
#include "core/simulation/simulate.h"

#include <benchmark/benchmark.h>

namespace juxta {
namespace {

Dataset tissueFor(const benchmark::State& state, double density = SimulationOptions().density) {
    return simulateTissue({.cells = static_cast<int>(state.range(0)), .density = density}, {}, {});
}

void neighbours(benchmark::State& state, SpatialIndex index) {
    const Dataset tissue = tissueFor(state, 0.05);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(buildCellGraph(tissue.cells, {.index = index}, {}, {}));
    }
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

BENCHMARK_CAPTURE(neighbours, exact, SpatialIndex::Exact)
    ->Arg(100'000)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(neighbours, hnsw, SpatialIndex::Hnsw)
    ->Arg(100'000)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK(interactions)->Arg(2000)->Arg(20'000)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK(segmentation)->Arg(2000)->Arg(20'000)->UseRealTime()->Unit(benchmark::kSecond);

} // namespace
} // namespace juxta
