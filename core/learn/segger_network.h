#pragma once

#include "core/learn/layers.h"
#include "core/learn/segger.h"

namespace juxta {

constexpr std::size_t boundaryFeatureCount = 4;

/// Segger's layers, from a graph to the embeddings of its transcripts and of its cells.
struct SeggerNetwork : Block {
    struct Layer;

    SeggerNetwork(const Matrix& features, const SeggerOptions& options, torch::Device onDevice);

    /// A row for each `wanted` transcript, which ascend without repeats, and one for each cell.
    std::pair<Tensor, Tensor> forward(const TranscriptGraph& graph,
                                      std::vector<std::uint32_t> wanted, const Job& job);

    /// The inner products of the embeddings of these pairs, computing no more than they need.
    Tensor products(const TranscriptGraph& graph, std::span<const std::uint32_t> transcripts,
                    std::span<const std::uint32_t> cells, const Job& job);

    torch::Device device;
    std::int64_t width;
    Tensor geneFeatures;
    Tensor tokens; ///< The first parameter
    Dense geneInput;
    Dense cellInput;
    std::vector<std::shared_ptr<Layer>> layers;
    Dense transcriptOutput;
    Dense cellHidden;
    Dense cellOutput;
};

} // namespace juxta
