#pragma once

#include "core/learn/gene_graph.h"
#include "core/learn/layers.h"

namespace juxta {

/// The gene graph of some cells, with a node for each gene of each. It is never built whole: links
/// within cells are blocks of one graph, and links from a ligand to its receptor in a neighbouring
/// cell are the product of the cell graph and the list of pairs.
struct GeneBatch {
    GeneBatch(const GeneGraph& genes, std::span<const std::uint32_t> cells, torch::Device device,
              const Job& job);

    /// For each ligand and receptor, its partners' rows in the cells that `visible` joins it to.
    [[nodiscard]] Tensor acrossCells(const MessageGraph& visible, const Tensor& rows) const;

    /// The explicit gene graph of a few cells, with self-loops and the links among those cells.
    [[nodiscard]] MessageGraph subgraph(std::span<const std::uint32_t> chosen,
                                        const MessageGraph& visible) const;

    /// One where two genes of a chosen cell are linked or the same: cells by genes by genes.
    [[nodiscard]] Tensor linksOf(std::span<const std::uint32_t> chosen) const;

    std::uint32_t geneCount;
    std::vector<GenePair> pairs;
    MessageGraph withinCells;
    MessageGraph partners; ///< Joins each ligand to its receptors, within every cell
    Tensor alongGenePath;  ///< Each gene's features, averaged over the genes that it is linked to
    Tensor propagated;     ///< The features and then the above, after the GCN's first step
};

/// The gene branch's GCN, with its meta-path features.
class GeneEncoder : public Block {
public:
    static constexpr std::int64_t width = 8;

    GeneEncoder();

    /// A row for each gene of each cell. Only the edges of `visible` carry messages between cells.
    Tensor forward(const GeneBatch& batch, const MessageGraph& visible);

private:
    Tensor pathWeights_;
    Dense own_;
    Dense alongPaths_;
    Dense second_;
};

} // namespace juxta
