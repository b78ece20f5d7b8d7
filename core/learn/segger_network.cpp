#include "core/learn/segger_network.h"

#include "core/learn/segger_plan.h"

namespace juxta {
namespace {

/// Tokens and boundary features are easy to memorise, so they are made slow to learn.
constexpr double slowInput = 0.1;

} // namespace

/// One round of messages: transcripts to their cells, then neighbours and nuclei to transcripts.
struct SeggerNetwork::Layer : Block {
    Layer(const SeggerOptions& options, bool isLast) {
        const std::int64_t width = std::int64_t{options.heads} * options.channels;
        const auto attention = [&](const std::string& name) {
            return part<GraphAttention>(name, width, options.heads, options.channels);
        };
        toCells = attention("toCells");
        amongTranscripts = attention("amongTranscripts");
        // Targets are hidden from their nucleus, so its last message could not reach one.
        if (!isLast) {
            fromNuclei = linear("fromNuclei", width, width);
        }
    }

    void update(const MessageGraph& members, const LayerPlan& plan, Tensor& transcripts,
                Tensor& cells) {
        cells = cells +
                toCells->forward(members, ChosenRows(transcripts, plan.memberRows).taken(), cells);
        const ChosenRows own(transcripts, plan.ownRows);
        ChosenRows heard;
        if (fromNuclei) {
            // A last row of zeros, for the transcripts that hear from no nucleus.
            heard = {torch::constant_pad_nd(fromNuclei(cells), {0, 0, 0, 1}), plan.nuclei};
        }
        transcripts =
            addRectified(own, amongTranscripts->forward(plan.neighbours, transcripts, own), heard);
    }

    std::shared_ptr<GraphAttention> toCells;
    std::shared_ptr<GraphAttention> amongTranscripts;
    /// Attention over a transcript's one nucleus gives it all the weight, which leaves a
    /// projection.
    Dense fromNuclei{nullptr};
};

SeggerNetwork::SeggerNetwork(const Matrix& features, const SeggerOptions& options,
                             torch::Device onDevice)
    : device(onDevice), width(std::int64_t{options.heads} * options.channels),
      geneFeatures(viewOf(features).clone().to(device)),
      tokens(register_parameter("tokens", torch::zeros({geneFeatures.size(0), width}))),
      geneInput(linear("geneInput", geneFeatures.size(1), width)),
      cellInput(linear("cellInput", boundaryFeatureCount, width)),
      transcriptOutput(linear("transcriptOutput", width, Segger::embeddingWidth)),
      cellHidden(linear("cellHidden", width, 2 * width)),
      cellOutput(linear("cellOutput", 2 * width, Segger::embeddingWidth)) {
    for (int layer = 1; layer <= options.layers; ++layer) {
        layers.push_back(
            part<Layer>("layer" + std::to_string(layer), options, layer == options.layers));
    }
    to(device);
}

std::pair<Tensor, Tensor> SeggerNetwork::forward(const TranscriptGraph& graph,
                                                 std::vector<std::uint32_t> wanted,
                                                 const Job& job) {
    const SeggerPlan plan =
        planSegger(graph, std::move(wanted), layers.size(), geneFeatures.size(0), device, job);
    Tensor transcripts = geneInput(geneFeatures).add(tokens, slowInput);
    Tensor cells = cellInput(sentTo(device, viewOf(graph.boundaryFeatures) * slowInput));
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        layers[layer]->update(plan.members, plan.layers[layer], transcripts, cells);
    }
    return {transcriptOutput(transcripts), cellOutput(cellHidden(cells).relu())};
}

Tensor SeggerNetwork::products(const TranscriptGraph& graph,
                               std::span<const std::uint32_t> transcripts,
                               std::span<const std::uint32_t> cells, const Job& job) {
    std::vector<std::uint32_t> isWanted(graph.genes.size());
    for (const std::uint32_t transcript : transcripts) {
        isWanted.at(transcript) = 1;
    }
    std::vector<std::uint32_t> wanted;
    std::vector<std::uint32_t> rowOf(isWanted.size());
    for (std::uint32_t transcript = 0; transcript < isWanted.size(); ++transcript) {
        rowOf[transcript] = wanted.size();
        if (isWanted[transcript] != 0) {
            wanted.push_back(transcript);
        }
    }
    const auto [ofTranscripts, ofCells] = forward(graph, std::move(wanted), job);
    return pairProducts(ofTranscripts, toIndices(take(rowOf, transcripts), device), ofCells,
                        toIndices(cells, device));
}

} // namespace juxta
