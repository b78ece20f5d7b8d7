// Transcripts per second through Segger's network, at the default and the published sizes.
#include "core/learn/segger.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/labels.h"

#include <algorithm>
#include <benchmark/benchmark.h>

namespace juxta {
namespace {

constexpr std::size_t geneCount = 300;
constexpr std::size_t neighbourCount = 6;
/// A tile is a square of patches, with a few transcripts in each and a cell in each block of them.
constexpr std::size_t patchesAcross = 54;
constexpr std::size_t patchesAcrossCell = 6;
constexpr std::size_t cellsAcross = patchesAcross / patchesAcrossCell;
constexpr double transcriptsPerPatch = 4.5;
constexpr double nucleusRadius = 1.7;

struct Place {
    double x;
    double y;
};

Matrix randomMatrix(std::size_t rows, std::size_t columns, Random& random) {
    Matrix matrix(rows, columns);
    std::ranges::generate(matrix.values, [&] { return 2 * random.uniform() - 1; });
    return matrix;
}

/// `places` are in order of their row of patches, so that the nearest are near in the list.
IndexRows nearestOf(const std::vector<Place>& places) {
    constexpr auto window = static_cast<std::size_t>(2 * patchesAcross * transcriptsPerPatch);
    IndexRows nearest;
    std::vector<std::pair<double, std::uint32_t>> others;
    for (std::size_t i = 0; i < places.size(); ++i) {
        others.clear();
        for (std::size_t j = i - std::min(i, window); j < std::min(places.size(), i + window);
             ++j) {
            const double dx = places[i].x - places[j].x;
            const double dy = places[i].y - places[j].y;
            others.emplace_back(i == j ? INFINITY : dx * dx + dy * dy, j);
        }
        std::ranges::partial_sort(others, others.begin() + neighbourCount);
        for (std::size_t rank = 0; rank < neighbourCount; ++rank) {
            nearest.values.push_back(others[rank].second);
        }
        nearest.endRow();
    }
    return nearest;
}

/// About 13,000 transcripts, a quarter of them in 81 nuclei.
TranscriptGraph makeTile() {
    constexpr auto count =
        static_cast<std::size_t>(patchesAcross * patchesAcross * transcriptsPerPatch);
    Random random(1);
    TranscriptGraph tile{.boundaryFeatures = randomMatrix(cellsAcross * cellsAcross, 4, random)};
    std::vector<Place> places(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto patch = static_cast<std::size_t>(i / transcriptsPerPatch);
        const std::size_t row = patch / patchesAcross;
        const std::size_t column = patch % patchesAcross;
        places[i] = {column + random.uniform(), row + random.uniform()};
        const auto fromCentre = [](double coordinate) {
            return std::fmod(coordinate, patchesAcrossCell) - patchesAcrossCell / 2.0;
        };
        const bool inNucleus =
            std::hypot(fromCentre(places[i].x), fromCentre(places[i].y)) < nucleusRadius;
        const auto cell = static_cast<std::int32_t>(row / patchesAcrossCell * cellsAcross +
                                                    column / patchesAcrossCell);
        tile.genes.push_back(random.below(geneCount));
        tile.sendsTo.push_back(inNucleus ? cell : noLabel);
    }
    tile.receivesFrom = tile.sendsTo;
    tile.neighbours = nearestOf(places);
    return tile;
}

Segger makeSegger(const benchmark::State& state) {
    Random random(2);
    setThreadCount(state.range(3));
    return {randomMatrix(geneCount, 16, random),
            {.epochs = 1,
             .layers = static_cast<int>(state.range(0)),
             .heads = static_cast<int>(state.range(1)),
             .channels = static_cast<int>(state.range(2))},
            {.device = "cpu"}};
}

/// An epoch of steps, each of which hides links, runs forward and back, and moves the weights.
void seggerTraining(benchmark::State& state) {
    const std::vector<TranscriptGraph> tiles(16, makeTile());
    Segger segger = makeSegger(state);
    while (state.KeepRunning()) {
        segger.fit(tiles, {}, {});
    }
    state.SetItemsProcessed(state.iterations() * tiles.size() * tiles.front().genes.size());
    setThreadCount(0);
}

void seggerPrediction(benchmark::State& state) {
    const TranscriptGraph tile = makeTile();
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
