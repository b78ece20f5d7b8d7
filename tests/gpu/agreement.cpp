// The GPU against the CPU: in values, in gradients and in the scores that training reaches.
#include "core/base/statistics.h"
#include "core/data/random_pairs.h"
#include "core/learn/local_correlations.h"
#include "core/learn/segger_network.h"
#include "core/learn/tenet_model.h"
#include "tests/gpu/checks.h"
#include "tests/support/gradients.h"
#include "tests/support/random_tile.h"

#include <format>

namespace juxta::test {
namespace {

using Operation = std::function<Tensor(const std::vector<Tensor>&)>;

/// The largest error of the value or a gradient on the GPU, against doubles on the CPU.
double errorOf(const Operation& operation, const std::vector<Tensor>& inputs) {
    const auto results = [&](torch::TensorOptions options) {
        std::vector<Tensor> placed(inputs.size());
        std::ranges::transform(inputs, placed.begin(), [&](const Tensor& input) {
            return input.to(options).requires_grad_();
        });
        const Tensor output = operation(placed);
        torch::manual_seed(5);
        std::vector<Tensor> all =
            torch::autograd::grad({output}, placed, {torch::randn(output.sizes()).to(options)});
        all.push_back(output.detach());
        return all;
    };
    const std::vector<Tensor> found = results(torch::device(gpu).dtype(torch::kFloat));
    const std::vector<Tensor> right = results(torch::kDouble);
    double largest = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        largest = std::max(largest, relativeError(found[i].cpu(), right[i]));
    }
    return largest;
}

void checkKernels() {
    constexpr std::int64_t senders = 700;
    constexpr std::int64_t receivers = 1003;
    Random random(1);
    IndexRows rows;
    Edges edges;
    for (std::uint32_t row = 0; row < receivers; ++row) {
        // Some nodes hear nothing, and some hear as much as a large nucleus does.
        for (std::size_t left = row % 100 == 1 ? 900 : random.below(9); left > 0; --left) {
            rows.values.push_back(random.below(senders));
            edges.push_back(
                Edge::between(row, (row + 1 + random.below(receivers - 1)) % receivers));
        }
        rows.endRow();
    }
    const MessageGraph graph(rows, senders, {});
    const Tensor chosen = torch::randint(50, {receivers}, torch::kInt64);
    for (const auto [heads, channels] : {std::pair{2, 16}, {3, 32}, {1, 8}, {5, 3}, {8, 64}}) {
        // Scores of the larger scale overflow unless the softmax shifts them.
        for (const std::pair way : {std::pair{1, false}, {1, true}, {20, false}}) {
            const int scale = way.first;
            const bool table = way.second;
            expectAtMost(std::format("attention, {} x {}, scale {}{}", heads, channels, scale,
                                     table ? ", from a table" : ""),
                         errorOf(
                             [&](const std::vector<Tensor>& in) {
                                 return attend(
                                     graph, in[0],
                                     {in[1], table ? chosen.to(in[1].device()) : Tensor()}, in[2]);
                             },
                             {torch::randn({senders, heads * channels}),
                              torch::randn({table ? 50 : receivers, heads * channels}),
                              torch::randn({heads, channels}) * scale / std::sqrt(channels)}),
                         1e-4);
        }
    }
    const auto undirected = MessageGraph::undirected(edges, receivers, {});
    for (const int width : {1, 8, 80, 360}) {
        expectAtMost(
            std::format("propagation, width {}", width),
            errorOf(
                [&](const auto& in) { return propagate(undirected, in[0], 3, width % 16 / 8.0F); },
                {torch::randn({receivers, width})}),
            1e-5);
    }
}

/// `lossOn` moves the model to a device and computes its loss there.
void checkModel(const std::string& name, torch::nn::Module& model,
                const std::function<Tensor(torch::Device)>& lossOn) {
    // Gates and tokens start at zero, which would hide what lies behind them.
    for (const Tensor& parameter : model.parameters()) {
        parameter.detach().add_(0.1 * torch::randn_like(parameter));
    }
    const auto results = [&](torch::Device device) {
        model.to(device);
        const Tensor loss = lossOn(device);
        const Tensor gradients = torch::nn::utils::parameters_to_vector(
            torch::autograd::grad({loss}, model.parameters()));
        return std::pair(loss.detach().cpu(), gradients.cpu());
    };
    const auto [loss, gradients] = results(torch::kCPU);
    const auto [gpuLoss, gpuGradients] = results(gpu);
    expectAtMost(name + ", loss", relativeError(gpuLoss, loss), 1e-5);
    expectAtMost(name + ", gradients", relativeError(gpuGradients, gradients), 1e-3);
}

void checkSegger() {
    Random random(1);
    const Matrix features = randomMatrix(tileGenes, 16, random);
    const std::vector training = {randomTile(1), randomTile(2), randomTile(3)};
    const std::vector test = {randomTile(4)};

    SeggerNetwork network(features, {}, torch::kCPU);
    const auto transcripts = random.pickIndices(test[0].genes.size(), 81);
    const auto cells = random.pickIndices(81, 81);
    checkModel("Segger", network, [&](torch::Device device) {
        network.device = device;
        network.geneFeatures = network.geneFeatures.to(device);
        return linkLoss(network.products(test[0], transcripts, cells, {}), 20);
    });

    const auto trained = [&](const RunOptions& run) {
        Segger segger(features, {}, run);
        segger.fit(training, {}, {});
        return segger;
    };
    const double expected = trained(onCpu).evaluate(test, {}).auroc;
    const Segger segger = trained(onGpu);
    const double auroc = segger.evaluate(test, {}).auroc;
    expectAtMost("Segger, 1 - AUROC", 1 - auroc, 0.3);
    expectAtMost("Segger, AUROC against the CPU's", std::abs(auroc - expected), 0.01);
    const auto embedded = [&](const RunOptions& run) {
        return viewOf(Segger(segger.weights(), run).embed(test[0], 5000, {}).transcripts).clone();
    };
    expectAtMost("Segger, saved weights on both", relativeError(embedded(onGpu), embedded(onCpu)),
                 1e-4);
}

void checkTenet(std::size_t cells) {
    const RandomTissue data(cells);
    const std::string name = std::format("TENET, {} cells", cells);
    Random random(1);
    const Edges negatives =
        randomPairs(data.tissue.samples, data.heldOut.size(), data.edges, random);
    const std::size_t width = data.tissue.features->columns;
    const std::size_t genes = data.tissue.genes->geneCount();

    TenetModel model(width, genes, {}, 1);
    checkModel(name, model, [&](torch::Device device) {
        Random draws(1);
        std::vector<Tensor> examples;
        for (const Matrix& cues : data.examples) {
            examples.push_back(viewOf(cues).to(device));
        }
        const Tensor loss = model.loss(model.batchOf(data.tissue, data.tissue.samples[0], {}),
                                       MessageGraph::undirected(data.edges, cells, {}),
                                       data.heldOut, negatives, draws);
        return loss + model.pairDecoder->loss(examples, draws);
    });

    const auto precisionOf = [&](const Tenet& tenet) {
        const Matrix embeddings = tenet.embed(data.tissue, adjacencyOf(data.edges, cells), {});
        const auto scores = [&](const Edges& pairs) {
            return tenet.logits(embeddings, pairs, Matrix(pairs.size(), cueCount)).joined();
        };
        return rankingQuality({scores(data.heldOut), scores(negatives)}).averagePrecision;
    };
    const auto trained = [&](const RunOptions& run) {
        Tenet tenet(width, genes, {}, run);
        TenetTraining training(tenet, data.tissue, data.edges, data.examples, {}, 1, {});
        for (int epoch = 0; epoch < TenetOptions().epochs; ++epoch) {
            training.epoch();
        }
        return tenet;
    };
    const Tenet tenet = trained(onGpu);
    const double precision = precisionOf(tenet);
    expectAtMost(name + ", 1 - AP", 1 - precision, 0.1);
    expectAtMost(name + ", AP against the CPU's", std::abs(precision - precisionOf(trained(onCpu))),
                 0.01);
    Tenet copy(width, genes, {}, onCpu);
    TORCH_CHECK(copy.setWeights(tenet.weights()));
    expectAtMost(name + ", saved weights on both", std::abs(precision - precisionOf(copy)), 1e-4);
    const auto decoded = [&](const Tenet& from) {
        return viewOf(from.decodeGenes(*data.tissue.genes, 3, std::array{5U, 8U})).clone();
    };
    expectAtMost(name + ", refined genes", relativeError(decoded(tenet), decoded(copy)), 1e-4);
}

void checkGeneNetworks() {
    const RandomCounts data(2000, 200);
    const auto correlations = [&](torch::Device device) {
        return localCorrelations(data.expression, data.kernel, device, {}).cpu();
    };
    expectAtMost("gene correlations", relativeError(correlations(gpu), correlations(torch::kCPU)),
                 2e-3);
    const auto networks = [&](const RunOptions& run) {
        const GeneNetworks found = inferGeneNetworks(data.expression, data.kernel, run, {});
        Matrix links(found.cells.size(), found.geneCount * found.geneCount);
        for (std::size_t cell = 0; cell < links.rows; ++cell) {
            for (const auto [first, second, strength] : found.cells[cell]) {
                links[cell][first * found.geneCount + second] = strength;
            }
        }
        return viewOf(links).clone();
    };
    expectAtMost("gene networks", relativeError(networks(onGpu), networks(onCpu)), 2e-3);
}

} // namespace

void checkAgreement() {
    checkKernels();
    checkSegger();
    checkTenet(1600);
    checkTenet(6000);
    checkGeneNetworks();
}

} // namespace juxta::test
