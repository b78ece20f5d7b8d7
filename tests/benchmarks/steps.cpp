// Whole steps on simulated tissue; the argument is its number of cells.
#include "core/base/stopwatch.h"
#include "core/interactions/interact.h"
#include "core/segmentation/segment.h"
#include "core/simulation/simulate.h"

#include <benchmark/benchmark.h>

namespace juxta {
namespace {

Dataset tissueFor(const benchmark::State& state) {
    return simulateTissue({.cells = static_cast<int>(state.range(0))}, {}, {});
}

Dataset cellsOnlyFor(const benchmark::State& state) {
    return simulateTissue({.cells = static_cast<int>(state.range(0)), .cellsOnly = true}, {}, {});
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
    const Dataset tissue = cellsOnlyFor(state);
    const CellGraph graph = buildCellGraph(tissue.cells, {}, {}, {});
    while (state.KeepRunning()) {
        state.counters["test AP"] = reconstructInteractions(tissue, graph, {}, {}, {}).model.testAp;
    }
}

/// An epoch of the paper's benchmark with its learning curves, from the first to the last.
void tenetEpoch(benchmark::State& state, const TenetBlocks& blocks) {
    const Dataset tissue = cellsOnlyFor(state);
    const CellGraph graph = buildCellGraph(tissue.cells, proximalOnly(5), {}, {});
    const InteractionOptions options{.testShare = 0.7, .model = {.blocks = blocks}};
    const PreparedCells prepared = prepareCells(tissue, options, {}, {});
    while (state.KeepRunning()) {
        Stopwatch sinceFirst;
        const auto onEpoch = [&](const TrainingHistory& history) {
            if (history.loss.size() == 1) {
                sinceFirst = {};
            } else if (history.loss.size() == history.plannedEpochs) {
                state.SetIterationTime(sinceFirst.seconds() / (history.plannedEpochs - 1));
            }
        };
        state.counters["test AP"] =
            testOnSplit(tissue, graph, prepared, options, {}, {.onEpoch = onEpoch}).model.testAp;
    }
}

TenetBlocks withoutPapersBlocks(bool withAdditions) {
    return {.geneGraph = false,
            .cecb = false,
            .seb = false,
            .eeb = false,
            .fusionHead = false,
            .contrastiveLoss = false,
            .smoothing = withAdditions,
            .pairDecoder = withAdditions};
}

void asManyAsSeqFish(benchmark::Benchmark* measure) {
    measure->Arg(1597)->UseManualTime()->Iterations(3)->Unit(benchmark::kMillisecond);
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
BENCHMARK_CAPTURE(tenetEpoch, full, TenetBlocks())->Apply(asManyAsSeqFish);
BENCHMARK_CAPTURE(tenetEpoch, blocksOff, withoutPapersBlocks(true))->Apply(asManyAsSeqFish);
BENCHMARK_CAPTURE(tenetEpoch, plainGcn, withoutPapersBlocks(false))->Apply(asManyAsSeqFish);
BENCHMARK(interactions)->Arg(2000)->Arg(20'000)->UseRealTime()->Unit(benchmark::kSecond);
BENCHMARK(segmentation)->Arg(2000)->Arg(20'000)->UseRealTime()->Unit(benchmark::kSecond);

} // namespace
} // namespace juxta
