#pragma once

#include "core/learn/enhancement_blocks.h"
#include "core/learn/gene_encoder.h"
#include "core/learn/pair_decoder.h"
#include "core/learn/tenet.h"

namespace juxta {

/// The inputs of some cells, on the model's device.
struct TenetBatch {
    Tensor features;
    std::shared_ptr<const GeneBatch> genes;
};

/// TENET: two GCN encoders, the three enhancement blocks and the fusion decoders.
class TenetModel : public Block {
public:
    TenetModel(std::size_t features, std::size_t genes, const TenetBlocks& blocks,
               std::uint64_t seed);

    [[nodiscard]] torch::Device device() const { return first_->weight.device(); }
    [[nodiscard]] std::int64_t embeddingWidth() const;
    [[nodiscard]] TenetBatch batchOf(const TenetTissue& tissue,
                                     std::span<const std::uint32_t> cells, const Job& job) const;

    struct Encoding {
        Tensor genes;    ///< Z_g; undefined without the gene graph
        Tensor joined;   ///< Z_c+g
        Tensor enhanced; ///< Z''_c+g, or the last stage that is switched on
        Tensor cells;    ///< Fused, and with smoothing of unit length
    };

    Encoding encode(const TenetBatch& batch, const MessageGraph& visible);

    /// From the inner products of embeddings.
    [[nodiscard]] Tensor linkLogits(const Tensor& products) const;

    /// Logits of the links among the genes of each chosen cell: cells by genes by genes.
    Tensor decodeGenes(const GeneBatch& batch, const Tensor& encoded,
                       std::span<const std::uint32_t> chosen, const MessageGraph& visible);

    /// The sum of the paper's three losses.
    Tensor loss(const TenetBatch& batch, const MessageGraph& visible, const Edges& positives,
                const Edges& negatives, Random& random);

    /// Null when switched off.
    std::shared_ptr<GeneEncoder> geneEncoder;
    std::shared_ptr<PairDecoder> pairDecoder;

private:
    Tensor geneLoss(const GeneBatch& batch, const Tensor& encoded, const MessageGraph& visible,
                    Random& random);

    TenetBlocks blocks_;

    Dense first_;
    Dense second_;
    std::shared_ptr<Fusion> cellFusion_;
    Tensor logScale_;
    Tensor bias_;
    std::shared_ptr<Cecb> cellCecb_;
    std::shared_ptr<Eeb> eeb_;

    Dense pool_{nullptr};
    Tensor poolGate_;
    std::shared_ptr<Cecb> geneCecb_;
    std::shared_ptr<Seb> seb_;
    std::shared_ptr<Fusion> geneFusion_;
    Tensor geneBias_;
};

} // namespace juxta
