#include "core/learn/pair_decoder.h"

#include "core/learn/tenet.h"

namespace juxta {
namespace {

constexpr auto inputs = static_cast<std::int64_t>(cueCount);
constexpr std::int64_t hiddenWidth = 32;
constexpr std::int64_t examplesPerKind = 512;
constexpr std::int64_t kinds = std::tuple_size_v<PairExamples>;
/// Lets the decoder learn faster than the network, at the same rate.
constexpr double gain = 4;
constexpr double firstGap = 2;
/// The penalty on squared weights, over the number of edges to learn from.
constexpr double priorStrength = 4;

} // namespace

PairDecoder::PairDecoder()
    : mean_(register_buffer("mean", torch::zeros({inputs}))),
      scale_(register_buffer("scale", torch::ones({inputs}))), direct_(linear("direct", inputs, 1)),
      hidden_(linear("hidden", inputs, hiddenWidth)), out_(linear("out", hiddenWidth, 1, false)),
      cuts_(register_parameter("cuts", torch::zeros({kinds - 1}))) {}

void PairDecoder::silence() {
    direct_->weight.detach().zero_();
    out_->weight.detach().zero_();
}

void PairDecoder::standardiseBy(const std::vector<Tensor>& examples) {
    const Tensor all = torch::cat(examples);
    if (all.size(0) > 1) {
        mean_.copy_(all.mean(0));
        scale_.copy_(1 / (all.std(0) + 0.05));
    }
}

Tensor PairDecoder::forward(const Tensor& cues) {
    const Tensor standard = (cues - mean_) * scale_;
    return (direct_(standard) + out_(hidden_(standard).relu_())).squeeze(1) * gain;
}

Tensor PairDecoder::loss(const std::vector<Tensor>& examples, Random& random) {
    std::vector<Tensor> drawn;
    for (const Tensor& cues : examples) {
        if (cues.size(0) > 0) {
            std::vector<std::uint32_t> rows(examplesPerKind);
            std::ranges::generate(rows, [&] { return random.below(cues.size(0)); });
            drawn.push_back(cues.index_select(0, toIndices(rows, cues.device())));
        }
    }
    const std::int64_t cuts = std::ssize(drawn) - 1;
    if (cuts < 1) {
        return cuts_.new_zeros({});
    }
    // Cuts by kinds by examples.
    const Tensor steps = torch::arange(cuts + 1, cuts_.options());
    const Tensor levels =
        cuts_.narrow(0, 0, cuts) * gain + firstGap * (steps.narrow(0, 0, cuts) - (cuts - 1) / 2.0);
    const Tensor logits =
        forward(torch::cat(drawn)).view({1, cuts + 1, -1}) - levels.view({-1, 1, 1});
    const Tensor above =
        (steps.view({1, -1, 1}) > steps.narrow(0, 0, cuts).view({-1, 1, 1})).to(torch::kFloat);
    const Tensor squares = direct_->weight.square().sum() + hidden_->weight.square().sum() +
                           out_->weight.square().sum();
    const double edges = examples[kinds - 1].size(0) + examples[kinds - 2].size(0);
    return torch::binary_cross_entropy_with_logits(logits, above.expand_as(logits)) +
           squares * (priorStrength / (edges + 1));
}

} // namespace juxta
