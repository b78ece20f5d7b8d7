#pragma once

#include "core/base/random.h"
#include "core/learn/enhancement_blocks.h"
#include "core/learn/gene_encoder.h"

namespace juxta {

/// TENET: two GCN encoders, the three enhancement blocks and the fusion decoders.
class TenetModel : public Block {
public:
    /// The inputs and the job must outlive the model.
    TenetModel(const TenetInputs& inputs, const TenetBlocks& blocks, torch::Device device,
               const Job& job);

    struct Encoding {
        Tensor genes;    ///< Z_g; undefined without the gene graph
        Tensor joined;   ///< Z_c+g
        Tensor enhanced; ///< Z''_c+g, or the last stage that is switched on
        Tensor cells;    ///< Fused, and of unit length
    };

    Encoding encode(const MessageGraph& visible);
    LinkScorer scorer(const MessageGraph& visible);

    /// Logits of the links among the genes of each chosen cell: cells by genes by genes.
    Tensor decodeGenes(const Encoding& encoding, std::span<const std::uint32_t> chosen,
                       const MessageGraph& visible);

    /// The sum of the three losses, for targets that `visible` does not contain.
    Tensor loss(const MessageGraph& visible, const LabelledPairs& targets, Random& random);

private:
    Tensor geneLoss(const Encoding& encoding, const MessageGraph& visible, Random& random);

    const TenetInputs* inputs_;
    const Job* job_;
    TenetBlocks blocks_;
    Tensor features_;

    Dense first_;
    Dense second_;
    std::shared_ptr<Fusion> cellFusion_;
    Tensor logScale_;
    Tensor bias_;
    std::shared_ptr<Cecb> cellCecb_;
    std::shared_ptr<Eeb> eeb_;

    std::shared_ptr<GeneEncoder> geneEncoder_;
    Dense pool_{nullptr};
    Tensor poolGate_;
    std::shared_ptr<Cecb> geneCecb_;
    std::shared_ptr<Seb> seb_;
    std::shared_ptr<Fusion> geneFusion_;
    Tensor geneBias_;
};

} // namespace juxta
