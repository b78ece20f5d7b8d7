#pragma once

#include "core/learn/layers.h"
#include "core/learn/tenet.h"

namespace juxta {

/// The gene branch's GCN, with its meta-path features. The gene graph is never built whole:
/// links within cells are blocks of one graph, and links from a ligand to its receptor in a
/// neighbouring cell are the product of the cell graph and the list of pairs.
class GeneEncoder : public Block {
public:
    static constexpr std::int64_t width = 8;

    GeneEncoder(const GeneGraph& genes, torch::Device device, const Job& job);

    /// A row for each gene of each cell. Only the edges of `cells` carry messages between cells.
    Tensor forward(const MessageGraph& cells);

    /// The explicit gene graph of a few cells, with self-loops and the links among those cells.
    [[nodiscard]] MessageGraph subgraph(std::span<const std::uint32_t> chosen,
                                        const MessageGraph& cells, const Job& job) const;

private:
    /// Adds to `target`, for each ligand and receptor, its partners' `source` in neighbouring
    /// cells.
    [[nodiscard]] Tensor addAcrossCells(const Tensor& target, const MessageGraph& cells,
                                        const Tensor& source) const;

    std::int64_t geneCount_;
    std::vector<GenePair> pairs_;
    MessageGraph withinCells_;
    Tensor features_;
    Tensor alongGenePath_;
    Tensor pairedGenes_;
    Tensor partnerWeights_;

    Tensor pathWeights_;
    Dense first_;
    Dense second_;
};

} // namespace juxta
