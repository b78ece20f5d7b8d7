// Milliseconds for a step of training, with all that the host does for it.
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/stopwatch.h"
#include "core/data/labels.h"
#include "core/learn/message_passing.h"
#include "tests/gpu/checks.h"
#include "tests/support/random_tile.h"

#include <fstream>

namespace juxta::test {
namespace {

/// The median of several rounds, after one to warm up. `round` must wait for its own result.
double millisecondsOf(const std::function<void()>& round, std::size_t stepsInRound) {
    round();
    std::vector<double> times(5);
    std::ranges::generate(times, [&] {
        const Stopwatch stopwatch;
        round();
        return stopwatch.seconds() * 1000 / stepsInRound;
    });
    return median(times);
}

/// As a list of senders and one of receivers.
Tensor edgesOf(const IndexRows& senders) {
    const Tensor offsets = toIndices(senders.offsets, torch::kCPU);
    return torch::stack(
        {toIndices(senders.values, torch::kCPU), torch::repeat_interleave(offsets.diff())});
}

void save(const std::filesystem::path& file, const std::map<std::string, Tensor>& tensors) {
    c10::Dict<std::string, Tensor> all;
    for (const auto& [name, tensor] : tensors) {
        all.insert(name, tensor.clone());
    }
    const std::vector<char> bytes = torch::pickle_save(all);
    std::ofstream(file, std::ios::binary).write(bytes.data(), std::ssize(bytes));
}

} // namespace

void timeSteps(const std::filesystem::path& folder) {
    std::map<std::string, Tensor> times;
    const auto onBoth = [&](const std::string& name, const auto& time) {
        chooseCudaKernels(false);
        const double composed = time(onGpu);
        chooseCudaKernels(true);
        times[name] = torch::tensor({time(onGpu), composed, time(onCpu)});
    };

    const std::vector tiles(48, randomTile(1));
    Random random(1);
    const Matrix features = randomMatrix(tileGenes, 16, random);
    for (const auto& named :
         {std::pair<std::string, SeggerOptions>{"Segger, default sizes", {.epochs = 1}},
          {"Segger, published sizes", {.epochs = 1, .layers = 5, .heads = 3, .channels = 32}}}) {
        onBoth(named.first, [&](const RunOptions& run) {
            Segger segger(features, named.second, run);
            return millisecondsOf([&] { segger.fit(tiles, {}, {}); }, tiles.size());
        });
    }

    const RandomTissue data(1600);
    const GeneGraph& genes = *data.tissue.genes;
    constexpr TenetBlocks none{false, false, false, false, false, false, false, false};
    for (const auto& named :
         {std::pair<std::string, TenetBlocks>{"TENET", {}}, {"Plain GCN", none}}) {
        const TenetBlocks blocks = named.second;
        onBoth(named.first, [&](const RunOptions& run) {
            constexpr int epochs = 24;
            Tenet tenet(data.tissue.features->columns, genes.geneCount(), blocks, run);
            TenetTraining training(tenet, data.tissue, data.edges, data.examples,
                                   {.epochs = 6 * epochs, .blocks = blocks}, 1, {});
            return millisecondsOf(
                [&] {
                    for (int epoch = 0; epoch < epochs; ++epoch) {
                        training.epoch();
                    }
                },
                epochs);
        });
    }

    const RandomCounts counts(10'000, 2000);
    onBoth("Gene networks of 10,000 cells", [&](const RunOptions& run) {
        return millisecondsOf([&] { inferGeneNetworks(counts.expression, counts.kernel, run, {}); },
                              1);
    });

    save(folder / "times.pt", times);
    save(folder / "graphs.pt",
         {{"genes", toIndices(tiles[0].genes, torch::kCPU)},
          {"neighbours", edgesOf(tiles[0].neighbours)},
          {"nuclei", edgesOf(groupByLabel(tiles[0].sendsTo, tiles[0].boundaryFeatures.rows))},
          {"boundaries", viewOf(tiles[0].boundaryFeatures)},
          {"features", viewOf(*data.tissue.features)},
          {"cell_edges", edgesOf(adjacencyOf(data.edges, genes.networkOfCell.size()))},
          {"gene_links", edgesOf(genes.links)},
          {"gene_count", torch::tensor(static_cast<std::int64_t>(genes.geneCount()))},
          {"pair_count", torch::tensor(std::ssize(genes.pairs))}});
}

} // namespace juxta::test
