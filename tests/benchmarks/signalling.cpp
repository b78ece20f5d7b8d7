// Signalling on simulated tissue; the argument is its number of cells.
#include "core/signalling/signalling.h"
#include "core/simulation/simulate.h"

#include <benchmark/benchmark.h>

namespace juxta {
namespace {

void signalling(benchmark::State& state, bool typePairsOnly) {
    const Dataset tissue =
        simulateTissue({.cells = static_cast<int>(state.range(0)), .cellsOnly = true}, {}, {});
    const CellGraph graph = buildCellGraph(tissue.cells, {}, {}, {});
    while (state.KeepRunning()) {
        if (typePairsOnly) {
            benchmark::DoNotOptimize(contactEnrichment(tissue.cells, graph.proximal, {}));
        } else {
            benchmark::DoNotOptimize(analyseSignalling(tissue, graph, {}, {}, {}));
        }
    }
}

} // namespace

BENCHMARK_CAPTURE(signalling, typePairs, true)
    ->Arg(100'000)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(signalling, whole, false)
    ->Arg(100'000)
    ->Arg(1'000'000)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

} // namespace juxta
