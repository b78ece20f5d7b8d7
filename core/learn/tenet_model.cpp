#include "core/learn/tenet_model.h"

namespace juxta {
namespace {

constexpr std::int64_t cellWidth = 64;
constexpr std::int64_t pooledWidth = 16;
constexpr int smoothingSteps = 4;
constexpr double inputDropout = 0.4;

constexpr std::size_t cellsForGeneLoss = 16;
constexpr std::size_t cellsForContrast = 128;
constexpr double geneLossWeight = 0.1;
constexpr double contrastWeight = 0.02;
constexpr double temperature = 0.5;

Tensor unitRows(const Tensor& rows) {
    return rows * (rows.square().sum(1, true) + 1e-12).rsqrt();
}

/// Each cell must stay nearer to itself after enhancement than to any other (Algorithm 4).
Tensor contrastiveLoss(const TenetModel::Encoding& encoding, Random& random) {
    const Tensor rows = toIndices(random.pickIndices(encoding.joined.size(0), cellsForContrast),
                                  encoding.joined.device());
    const Tensor before = unitRows(encoding.joined.index_select(0, rows));
    const Tensor after = unitRows(encoding.enhanced.index_select(0, rows));
    return -(after.mm(before.t()) / temperature).log_softmax(1).diagonal().mean();
}

} // namespace

TenetModel::TenetModel(const TenetInputs& inputs, const TenetBlocks& blocks, torch::Device device,
                       const Job& job)
    : inputs_(&inputs), job_(&job), blocks_(blocks),
      features_(viewOf(inputs.cellFeatures).to(device)),
      first_(linear("cellFirst", features_.size(1), cellWidth)),
      second_(linear("cellSecond", cellWidth, cellWidth)),
      logScale_(register_parameter("logScale", torch::full({1}, std::log(5.0)))),
      bias_(register_parameter("bias", torch::full({1}, -2.5))) {
    const std::int64_t width = cellWidth + (blocks.geneGraph ? pooledWidth : 0);
    cellFusion_ = part<Fusion>("cellFusion", width, blocks.fusionHead);
    cellCecb_ = blocks.cecb ? part<Cecb>("cellCecb", width, Cecb::Branch::Cell) : nullptr;
    eeb_ = blocks.eeb ? part<Eeb>("eeb", width) : nullptr;
    if (blocks.geneGraph) {
        const auto genes = static_cast<std::int64_t>(inputs.genes.networks.geneCount);
        geneEncoder_ = part<GeneEncoder>("geneEncoder", inputs.genes, device, job);
        pool_ = linear("pool", genes * GeneEncoder::width, pooledWidth, false);
        poolGate_ = register_parameter("poolGate", torch::full({1}, 0.1));
        geneCecb_ =
            blocks.cecb ? part<Cecb>("geneCecb", GeneEncoder::width, Cecb::Branch::Gene) : nullptr;
        seb_ = blocks.seb ? part<Seb>("seb", GeneEncoder::width) : nullptr;
        geneFusion_ = part<Fusion>("geneFusion", GeneEncoder::width, blocks.fusionHead);
        geneBias_ = register_parameter("geneBias", torch::full({1}, -1.0));
    }
    to(device);
}

TenetModel::Encoding TenetModel::encode(const MessageGraph& visible) {
    Tensor input = features_;
    if (is_training()) {
        // Several times faster than the Bernoulli draws of torch::dropout.
        input = torch::rand_like(input).gt_(inputDropout).mul_(input).div_(1 - inputDropout);
    }
    const Tensor hidden = propagate(visible, first_(input)).relu();
    Encoding encoding{.joined = propagate(visible, second_(hidden))};
    if (geneEncoder_) {
        encoding.genes = geneEncoder_->forward(visible);
        const Tensor pooled = pool_(encoding.genes.view({features_.size(0), -1}));
        encoding.joined = torch::cat({encoding.joined, (pooled - pooled.mean(0)) * poolGate_}, 1);
    }
    const Tensor once = cellCecb_ ? cellCecb_->forward(encoding.joined) : Tensor();
    encoding.enhanced = once.defined() ? once : encoding.joined;
    const Tensor twice = eeb_ ? eeb_->forward(encoding.enhanced) : Tensor();
    encoding.enhanced = twice.defined() ? twice : encoding.enhanced;
    encoding.cells = unitRows(
        propagate(visible, cellFusion_->forward(encoding.joined, once, twice), smoothingSteps));
    return encoding;
}

LinkScorer TenetModel::scorer(const MessageGraph& visible) {
    return {.embeddings = toMatrix(encode(visible).cells),
            .scale = logScale_.exp().item<float>(),
            .bias = bias_.item<float>()};
}

Tensor TenetModel::decodeGenes(const Encoding& encoding, std::span<const std::uint32_t> chosen,
                               const MessageGraph& visible) {
    const Tensor blocks = encoding.genes.unflatten(0, {features_.size(0), -1})
                              .index_select(0, toIndices(chosen, features_.device()));
    const Tensor encoded = blocks.flatten(0, 1);
    const Tensor once = geneCecb_ ? geneCecb_->forward(encoded) : Tensor();
    const Tensor twice = seb_ ? seb_->forward(geneEncoder_->subgraph(chosen, visible, *job_),
                                              once.defined() ? once : encoded)
                              : Tensor();
    const Tensor fused = geneFusion_->forward(encoded, once, twice).view_as(blocks);
    return fused.bmm(fused.mT()) + geneBias_;
}

Tensor TenetModel::geneLoss(const Encoding& encoding, const MessageGraph& visible, Random& random) {
    // Cells come with a neighbour, so that the sample has ligand-receptor links.
    std::vector<std::uint32_t> chosen;
    while (chosen.size() < cellsForGeneLoss) {
        chosen.push_back(random.below(features_.size(0)));
        if (const auto neighbours = visible.senders()[chosen.back()]; !neighbours.empty()) {
            chosen.push_back(neighbours[random.below(neighbours.size())]);
        }
    }
    const Tensor logits = decodeGenes(encoding, chosen, visible);
    const Tensor linked = torch::eye(logits.size(1)).repeat({logits.size(0), 1, 1});
    auto entries = linked.accessor<float, 3>();
    for (std::int64_t i = 0; i < logits.size(0); ++i) {
        for (const GeneNetworks::Link& link : inputs_->genes.networks.cells[chosen[i]]) {
            entries[i][link.first][link.second] = entries[i][link.second][link.first] = 1;
        }
    }
    return torch::binary_cross_entropy_with_logits(logits, linked.to(logits.device()));
}

Tensor TenetModel::loss(const MessageGraph& visible, const LabelledPairs& targets, Random& random) {
    std::vector<std::uint32_t> firsts;
    std::vector<std::uint32_t> seconds;
    for (const Edges* pairs : {&targets.positive, &targets.negative}) {
        for (const Edge pair : *pairs) {
            firsts.push_back(pair.first);
            seconds.push_back(pair.second);
        }
    }
    const Encoding encoding = encode(visible);
    const Tensor cosines = pairProducts(encoding.cells, toIndices(firsts, features_.device()),
                                        encoding.cells, toIndices(seconds, features_.device()));
    Tensor total = linkLoss(cosines * logScale_.exp() + bias_, std::ssize(targets.positive));
    if (geneEncoder_) {
        total = total + geneLossWeight * geneLoss(encoding, visible, random);
    }
    if (blocks_.contrastiveLoss) {
        total = total + contrastWeight * contrastiveLoss(encoding, random);
    }
    return total;
}

} // namespace juxta
