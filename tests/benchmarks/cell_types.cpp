// The steps from counts to cell types; the argument is the number of simulated cells.
#include "core/cell_types/embedding.h"
#include "core/cell_types/label_transfer.h"
#include "core/cell_types/markers.h"
#include "core/simulation/simulate.h"

#include <benchmark/benchmark.h>

namespace juxta {
namespace {

Dataset countsFor(const benchmark::State& state) {
    return simulateTissue({.cells = static_cast<int>(state.range(0)), .cellsOnly = true}, {}, {});
}

void typeClusters(benchmark::State& state) {
    const Expression expression = countsFor(state).expression;
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(
            clusterCells(expression, expressionSpace(expression, {}, {}, {}), {}, {}, {}));
    }
}

void typeEmbedding(benchmark::State& state) {
    const ExpressionSpace space = expressionSpace(countsFor(state).expression, {}, {}, {});
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(embedCells(space, {}, {}));
    }
}

void typeMarkers(benchmark::State& state) {
    const Dataset tissue = countsFor(state);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(contrastGroups(tissue.expression, tissue.cells.types, {}));
    }
}

void typeTransfer(benchmark::State& state) {
    const Dataset tissue = countsFor(state);
    const Dataset reference = simulateTissue({.cells = 5000, .cellsOnly = true}, {.seed = 2}, {});
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(transferLabels(tissue.expression, reference, {}, {}, {}));
    }
}

void tissueSizes(benchmark::Benchmark* measure) {
    measure->Arg(10'000)->Arg(100'000)->UseRealTime()->MeasureProcessCPUTime()->Unit(
        benchmark::kSecond);
}

BENCHMARK(typeClusters)->Apply(tissueSizes);
BENCHMARK(typeEmbedding)->Apply(tissueSizes);
BENCHMARK(typeMarkers)->Apply(tissueSizes);
BENCHMARK(typeTransfer)->Apply(tissueSizes);

} // namespace
} // namespace juxta
