#include "core/learn/tenet.h"

#include "core/base/parallel.h"
#include "core/learn/tenet_model.h"

namespace juxta {
namespace {

constexpr std::size_t cellsInPatch = 12'000;
/// Messages travel this far, and the last step still weighs by the next cells' degrees.
constexpr int haloHops = 7;

/// The parameters and the running statistics.
std::vector<Tensor> stateOf(const TenetModel& model) {
    std::vector<Tensor> state = model.parameters();
    std::ranges::copy_if(model.buffers(), std::back_inserter(state), &Tensor::is_floating_point);
    return state;
}

} // namespace

std::vector<float> PairLogits::joined() const {
    // The network finds the neighbourhood rather than the edge, so it enters by the logarithm of
    // its probability, which only sets far pairs back. It has seen its training pairs, so they
    // cannot tell how far to trust it.
    constexpr float networkWeight = 0.35F;
    std::vector<float> sums = network;
    for (std::size_t pair = 0; pair < decoder.size(); ++pair) {
        sums[pair] =
            decoder[pair] - networkWeight * std::log(1 + std::exp(std::min(-network[pair], 80.0F)));
    }
    return sums;
}

Tenet::Tenet(std::size_t features, std::size_t genes, const TenetBlocks& blocks,
             const RunOptions& run) {
    const torch::Device device = startRun(run);
    model_ = std::make_shared<TenetModel>(features, genes, blocks, run.seed);
    model_->to(device);
    model_->eval();
}

std::vector<float> Tenet::weights() const {
    return toVector(torch::nn::utils::parameters_to_vector(stateOf(*model_)));
}

bool Tenet::setWeights(std::span<const float> weights) {
    if (weights.size() != this->weights().size()) {
        return false;
    }
    for (const Tensor& part : stateOf(*model_)) {
        part.detach().copy_(
            torch::tensor(at::ArrayRef(weights.data(), part.numel())).view_as(part));
        weights = weights.subspan(part.numel());
    }
    return true;
}

Matrix Tenet::embed(const TenetTissue& tissue, const IndexRows& neighbours, const Job& job) const {
    Matrix embeddings(neighbours.size(), model_->embeddingWidth());
    parallelRanges(neighbours.size(), cellsInPatch, [&](std::size_t begin, std::size_t end) {
        const torch::NoGradGuard noGradients;
        const auto core = std::span(tissue.samples.values).subspan(begin, end - begin);
        const CellBatch patch = withHalo(core, neighbours, haloHops, 3 * cellsInPatch);
        const auto graph =
            MessageGraph::undirected(patch.edgesOf(neighbours), patch.cells.size(), job);
        Matrix rows;
        runPart(model_->device(), [&] {
            rows = toMatrix(model_->encode(model_->batchOf(tissue, patch.cells, job), graph).cells);
        });
        for (const std::uint32_t cell : core) {
            std::ranges::copy(
                rows[std::ranges::lower_bound(patch.cells, cell) - patch.cells.begin()],
                embeddings[cell].begin());
        }
    });
    return embeddings;
}

PairLogits Tenet::logits(const Matrix& embeddings, const Edges& pairs, const Matrix& cues) const {
    constexpr std::size_t pairsAtOnce = 4096;
    PairLogits logits{.network = std::vector<float>(pairs.size())};
    logits.decoder.resize(model_->pairDecoder ? pairs.size() : 0);
    parallelRanges(pairs.size(), pairsAtOnce, [&](std::size_t begin, std::size_t end) {
        const torch::NoGradGuard noGradients;
        std::vector<float> products(end - begin);
        std::ranges::transform(
            std::span(pairs).subspan(begin, end - begin), products.begin(),
            [&](Edge pair) { return dot(embeddings[pair.first], embeddings[pair.second]); });
        const auto store = [&](const Tensor& values, std::vector<float>& to) {
            std::ranges::copy(toVector(values), &to[begin]);
        };
        store(model_->linkLogits(sentTo(model_->device(), torch::tensor(products))),
              logits.network);
        if (model_->pairDecoder) {
            const Tensor rows =
                viewOf(cues).narrow(0, static_cast<std::int64_t>(begin), std::ssize(products));
            store(model_->pairDecoder->forward(sentTo(model_->device(), rows)), logits.decoder);
        }
    });
    return logits;
}

Matrix Tenet::decodeGenes(const GeneGraph& genes, std::uint32_t cell,
                          std::span<const std::uint32_t> neighbours) const {
    const torch::NoGradGuard noGradients;
    std::vector<std::uint32_t> cells = {cell};
    std::vector<std::uint32_t> all = {0};
    Edges star;
    for (const std::uint32_t neighbour : neighbours) {
        all.push_back(cells.size());
        star.push_back({.first = 0, .second = all.back()});
        cells.push_back(neighbour);
    }
    const GeneBatch batch(genes, cells, model_->device(), {});
    const auto visible = MessageGraph::undirected(star, cells.size(), {});
    return toMatrix(
        model_->decodeGenes(batch, model_->geneEncoder->forward(batch, visible), all, visible)[0]
            .sigmoid());
}

} // namespace juxta
