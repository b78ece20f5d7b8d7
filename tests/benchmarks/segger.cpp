// Transcripts per second through Segger's network, at the default and the published sizes.
#include "core/learn/segger.h"

#include "core/base/parallel.h"
#include "tests/support/random_tile.h"

#include <benchmark/benchmark.h>

namespace juxta {
namespace {

using namespace test;

Segger makeSegger(const benchmark::State& state) {
    Random random(2);
    setThreadCount(state.range(3));
    return {randomMatrix(tileGenes, 16, random),
            {.epochs = 1,
             .layers = static_cast<int>(state.range(0)),
             .heads = static_cast<int>(state.range(1)),
             .channels = static_cast<int>(state.range(2))},
            {.device = "cpu"}};
}

/// An epoch of steps, each of which hides links, runs forward and back, and moves the weights.
void seggerTraining(benchmark::State& state) {
    const std::vector<TranscriptGraph> tiles(16, randomTile(1));
    Segger segger = makeSegger(state);
    while (state.KeepRunning()) {
        segger.fit(tiles, {}, {});
    }
    state.SetItemsProcessed(state.iterations() * tiles.size() * tiles.front().genes.size());
    setThreadCount(0);
}

void seggerPrediction(benchmark::State& state) {
    const TranscriptGraph tile = randomTile(1);
    const Segger segger = makeSegger(state);
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(segger.embed(tile, tile.genes.size(), {}));
    }
    state.SetItemsProcessed(state.iterations() * tile.genes.size());
    setThreadCount(0);
}

void atBothSizes(benchmark::Benchmark* runs) {
    const SeggerOptions standard;
    for (const int threads : {1, 2}) {
        runs->Args({standard.layers, standard.heads, standard.channels, threads});
        runs->Args({5, 3, 32, threads});
    }
    runs->ArgNames({"layers", "heads", "channels", "threads"});
    runs->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(seggerTraining)->Apply(atBothSizes);
BENCHMARK(seggerPrediction)->Apply(atBothSizes);

} // namespace
} // namespace juxta
