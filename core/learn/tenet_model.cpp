#include "core/learn/tenet_model.h"

namespace juxta {
namespace {

constexpr std::int64_t cellWidth = 64;
constexpr std::int64_t pooledWidth = 16;
constexpr int smoothingSteps = 4;

constexpr std::size_t cellsForGeneLoss = 16;
constexpr std::size_t cellsForContrast = 128;
constexpr double geneLossWeight = 0.1;
constexpr double contrastWeight = 0.02;
constexpr double temperature = 0.5;

/// Each cell must stay nearer to itself after enhancement than to any other (Algorithm 4).
Tensor contrastiveLoss(const TenetModel::Encoding& encoding, Random& random) {
    const Tensor rows = toIndices(random.pickIndices(encoding.joined.size(0), cellsForContrast),
                                  encoding.joined.device());
    const Tensor before = unitRows(encoding.joined.index_select(0, rows));
    const Tensor after = unitRows(encoding.enhanced.index_select(0, rows));
    return -(after.mm(before.t()) / temperature).log_softmax(1).diagonal().mean();
}

/// Draws the weights as LibTorch would, but not from its generator, which all threads share.
void randomise(torch::nn::Module& model, std::uint64_t seed) {
    Random random(seed);
    const auto fill = [&](const Tensor& weights, double bound) {
        std::ranges::generate(floatsOf(weights), [&] { return random.uniform(-bound, bound); });
    };
    for (const auto& part : model.modules(false)) {
        if (const auto* layer = part->as<DenseImpl>()) {
            for (const Tensor& weights : layer->parameters()) {
                fill(weights, 1 / std::sqrt(layer->weight.size(1)));
            }
        } else if (const auto* attention = part->as<GraphAttention>()) {
            fill(attention->vector, std::sqrt(3.0 / attention->vector.size(1)));
        }
    }
}

} // namespace

TenetModel::TenetModel(std::size_t features, std::size_t genes, const TenetBlocks& blocks,
                       std::uint64_t seed)
    : blocks_(blocks), first_(linear("cellFirst", static_cast<std::int64_t>(features), cellWidth)),
      second_(linear("cellSecond", cellWidth, cellWidth)) {
    const std::int64_t width = embeddingWidth();
    cellFusion_ = part<Fusion>("cellFusion", width, blocks.fusionHead);
    cellCecb_ = blocks.cecb ? part<Cecb>("cellCecb", width, Cecb::Branch::Cell) : nullptr;
    eeb_ = blocks.eeb ? part<Eeb>("eeb", width) : nullptr;
    pairDecoder = blocks.pairDecoder ? part<PairDecoder>("pairDecoder") : nullptr;
    if (blocks.smoothing) {
        logScale_ = register_parameter("logScale", torch::full({1}, std::log(5.0)));
        bias_ = register_parameter("bias", torch::full({1}, -2.5));
    }
    if (blocks.geneGraph) {
        geneEncoder = part<GeneEncoder>("geneEncoder");
        pool_ = linear("pool", static_cast<std::int64_t>(genes) * GeneEncoder::width, pooledWidth);
        poolGate_ = register_parameter("poolGate", torch::full({1}, 0.1));
        geneCecb_ =
            blocks.cecb ? part<Cecb>("geneCecb", GeneEncoder::width, Cecb::Branch::Gene) : nullptr;
        seb_ = blocks.seb ? part<Seb>("seb", GeneEncoder::width) : nullptr;
        geneFusion_ = part<Fusion>("geneFusion", GeneEncoder::width, blocks.fusionHead);
        geneBias_ = register_parameter("geneBias", torch::full({static_cast<std::int64_t>(genes),
                                                                static_cast<std::int64_t>(genes)},
                                                               -0.2));
    }
    randomise(*this, seed);
    if (pairDecoder) {
        pairDecoder->silence();
    }
}

std::int64_t TenetModel::embeddingWidth() const {
    return cellWidth + (blocks_.geneGraph ? pooledWidth : 0);
}

TenetBatch TenetModel::batchOf(const TenetTissue& tissue, std::span<const std::uint32_t> cells,
                               const Job& job) const {
    return {.features = sentTo(
                device(), viewOf(*tissue.features).index_select(0, toIndices(cells, torch::kCPU))),
            .genes = geneEncoder ? std::make_shared<GeneBatch>(*tissue.genes, cells, device(), job)
                                 : nullptr};
}

TenetModel::Encoding TenetModel::encode(const TenetBatch& batch, const MessageGraph& visible) {
    const Tensor hidden = propagate(visible, first_(batch.features)).relu_();
    Encoding encoding{.joined = propagate(visible, second_(hidden))};
    if (geneEncoder) {
        encoding.genes = geneEncoder->forward(*batch.genes, visible);
        const Tensor pooled = pool_(encoding.genes.view({batch.features.size(0), -1}));
        encoding.joined = torch::cat({encoding.joined, pooled * poolGate_}, 1);
    }
    const Tensor once = cellCecb_ ? cellCecb_->forward(encoding.joined) : Tensor();
    encoding.enhanced = once.defined() ? once : encoding.joined;
    const Tensor twice = eeb_ ? eeb_->forward(encoding.enhanced) : Tensor();
    encoding.enhanced = twice.defined() ? twice : encoding.enhanced;
    encoding.cells = cellFusion_->forward(encoding.joined, once, twice);
    if (blocks_.smoothing) {
        encoding.cells = unitRows(propagate(visible, encoding.cells, smoothingSteps));
    }
    return encoding;
}

Tensor TenetModel::linkLogits(const Tensor& products) const {
    return blocks_.smoothing ? products * logScale_.exp() + bias_ : products;
}

Tensor TenetModel::decodeGenes(const GeneBatch& batch, const Tensor& encoded,
                               std::span<const std::uint32_t> chosen, const MessageGraph& visible) {
    const Tensor blocks = ChosenRows(encoded.view({-1, batch.geneCount * GeneEncoder::width}),
                                     toIndices(chosen, device()))
                              .taken();
    const Tensor genes = blocks.view({-1, GeneEncoder::width});
    const Tensor once = geneCecb_ ? geneCecb_->forward(genes) : Tensor();
    const Tensor twice =
        seb_ ? seb_->forward(batch.subgraph(chosen, visible), once.defined() ? once : genes)
             : Tensor();
    const Tensor fused =
        geneFusion_->forward(genes, once, twice).unflatten(0, {-1, batch.geneCount});
    // Eight numbers a gene cannot hold a network, so they only shift what is usual in the tissue.
    constexpr double biasGain = 2.5;
    return fused.bmm(fused.mT()) + (geneBias_ + geneBias_.t()) * biasGain;
}

Tensor TenetModel::geneLoss(const GeneBatch& batch, const Tensor& encoded,
                            const MessageGraph& visible, Random& random) {
    // Cells come with a neighbour, so that the sample has ligand-receptor links.
    std::vector<std::uint32_t> chosen;
    while (chosen.size() < cellsForGeneLoss) {
        chosen.push_back(random.below(visible.senders().size()));
        if (const auto neighbours = visible.senders()[chosen.back()]; !neighbours.empty()) {
            chosen.push_back(neighbours[random.below(neighbours.size())]);
        }
    }
    return torch::binary_cross_entropy_with_logits(decodeGenes(batch, encoded, chosen, visible),
                                                   batch.linksOf(chosen));
}

Tensor TenetModel::loss(const TenetBatch& batch, const MessageGraph& visible,
                        const Edges& positives, const Edges& negatives, Random& random) {
    std::vector<std::uint32_t> firsts;
    std::vector<std::uint32_t> seconds;
    for (const Edges* pairs : {&positives, &negatives}) {
        for (const Edge pair : *pairs) {
            firsts.push_back(pair.first);
            seconds.push_back(pair.second);
        }
    }
    const Encoding encoding = encode(batch, visible);
    const Tensor products = pairProducts(encoding.cells, toIndices(firsts, device()),
                                         encoding.cells, toIndices(seconds, device()));
    Tensor total =
        firsts.empty() ? products.sum() : linkLoss(linkLogits(products), std::ssize(positives));
    if (geneEncoder) {
        total = total + geneLossWeight * geneLoss(*batch.genes, encoding.genes, visible, random);
    }
    if (blocks_.contrastiveLoss) {
        total = total + contrastWeight * contrastiveLoss(encoding, random);
    }
    return total;
}

} // namespace juxta
