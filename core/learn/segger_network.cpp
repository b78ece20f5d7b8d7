#include "core/learn/segger_network.h"

#include "core/data/labels.h"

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
        fromNuclei = isLast ? nullptr : attention("fromNuclei");
    }

    std::shared_ptr<GraphAttention> toCells;
    std::shared_ptr<GraphAttention> amongTranscripts;
    std::shared_ptr<GraphAttention> fromNuclei;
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

std::pair<Tensor, Tensor> SeggerNetwork::forward(const TranscriptGraph& graph, const Job& job) {
    const std::size_t count = graph.genes.size();
    const std::size_t cellCount = graph.boundaryFeatures.rows;
    IndexRows nucleusOf;
    for (const std::int32_t cell : graph.receivesFrom) {
        nucleusOf.values.insert(nucleusOf.values.end(), cell == noLabel ? 0 : 1, cell);
        nucleusOf.endRow();
    }
    const MessageGraph neighbours(graph.neighbours, count, job);
    const MessageGraph members(groupByLabel(graph.sendsTo, cellCount), count, job);
    const MessageGraph nuclei(std::move(nucleusOf), cellCount, job);

    Tensor transcripts = (geneInput(geneFeatures) + tokens * slowInput)
                             .index_select(0, toIndices(graph.genes, device));
    Tensor cells = cellInput(viewOf(graph.boundaryFeatures).to(device) * slowInput);
    for (const auto& layer : layers) {
        cells = cells + layer->toCells->forward(members, transcripts, cells);
        Tensor messages = layer->amongTranscripts->forward(neighbours, transcripts, transcripts);
        if (layer->fromNuclei) {
            messages = messages + layer->fromNuclei->forward(nuclei, cells, transcripts);
        }
        transcripts = transcripts + messages.relu();
    }
    return {transcriptOutput(transcripts), cellOutput(cellHidden(cells).relu())};
}

} // namespace juxta
