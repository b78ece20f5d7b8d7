#include "core/learn/gene_encoder.h"

namespace juxta {
namespace {

constexpr auto featureWidth = static_cast<std::int64_t>(walkFeatureWidth + 1);

/// Blocks of `genes` rows of `links`, one after another, as one graph.
MessageGraph blockGraph(const IndexRows& links, std::size_t genes,
                        std::span<const std::uint32_t> blocks, const Job& job) {
    IndexRows senders;
    senders.offsets.reserve(blocks.size() * genes + 1);
    for (const std::uint32_t block : blocks) {
        const auto offsets = std::span(links.offsets).subspan(block * genes, genes + 1);
        const std::size_t shift = senders.offsets.back() - offsets.front();
        for (const std::size_t end : offsets.subspan(1)) {
            senders.offsets.push_back(end + shift);
        }
    }
    senders.values.resize(senders.offsets.back());
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const std::uint32_t* values = links.values.data();
        std::transform(
            values + links.offsets[blocks[i] * genes],
            values + links.offsets[(blocks[i] + 1) * genes],
            senders.values.data() + senders.offsets[i * genes],
            [first = static_cast<std::uint32_t>(i * genes)](auto gene) { return first + gene; });
    }
    return {std::move(senders), blocks.size() * genes, job};
}

IndexRows partnersOf(const GeneGraph& genes) {
    Edges links;
    for (const auto [ligand, receptor] : genes.pairs) {
        links.push_back(Edge::between(ligand, receptor));
    }
    sortUnique(links);
    return adjacencyOf(links, genes.geneCount());
}

Tensor featuresOf(const GeneGraph& genes, std::span<const std::uint32_t> cells,
                  torch::Device device) {
    const Tensor features = stagedFor(
        device, {static_cast<std::int64_t>(cells.size() * genes.geneCount()), featureWidth});
    auto* out = features.data_ptr<float>();
    for (const std::uint32_t cell : cells) {
        for (std::size_t gene = 0; gene < genes.geneCount(); ++gene) {
            out = std::copy_n(
                genes.walks[genes.networkOfCell[cell] * genes.geneCount() + gene].data(),
                walkFeatureWidth, out);
            *out++ = genes.expression[cell][gene];
        }
    }
    return sentTo(device, features);
}

} // namespace

GeneBatch::GeneBatch(const GeneGraph& genes, std::span<const std::uint32_t> cells,
                     torch::Device device, const Job& job)
    : geneCount(genes.geneCount()), pairs(genes.pairs),
      withinCells(blockGraph(genes.links, geneCount, take(genes.networkOfCell, cells), job)),
      partners(
          blockGraph(partnersOf(genes), geneCount, std::vector<std::uint32_t>(cells.size()), job)),
      propagated(featuresOf(genes, cells, device)) {
    alongGenePath = propagate(withinCells, propagated, 1, 0);
    propagated = propagate(withinCells, torch::cat({propagated, alongGenePath}, 1));
}

Tensor GeneBatch::acrossCells(const MessageGraph& visible, const Tensor& rows) const {
    const Tensor byCell = rows.reshape({-1, geneCount * rows.size(1)});
    return propagate(partners, propagate(visible, byCell, 1, 0).view_as(rows), 1, 0);
}

MessageGraph GeneBatch::subgraph(std::span<const std::uint32_t> chosen,
                                 const MessageGraph& visible) const {
    const std::uint32_t genes = geneCount;
    IndexRows senders = IndexRows::gather(chosen.size() * genes, [&](const auto& add) {
        for (std::uint32_t here = 0; here < chosen.size(); ++here) {
            for (std::uint32_t gene = 0; gene < genes; ++gene) {
                add(here * genes + gene, here * genes + gene);
                for (const std::uint32_t node :
                     withinCells.senders()[chosen[here] * genes + gene]) {
                    add(here * genes + gene, (here - chosen[here]) * genes + node);
                }
            }
            for (const std::uint32_t neighbour : visible.senders()[chosen[here]]) {
                const auto there = static_cast<std::uint32_t>(std::ranges::find(chosen, neighbour) -
                                                              chosen.begin());
                for (const auto [ligand, receptor] :
                     there < chosen.size() ? std::span(pairs) : std::span<const GenePair>()) {
                    add(here * genes + ligand, there * genes + receptor);
                    add(here * genes + receptor, there * genes + ligand);
                }
            }
        }
    });
    return {std::move(senders), chosen.size() * genes, {}};
}

Tensor GeneBatch::linksOf(std::span<const std::uint32_t> chosen) const {
    const Tensor linked = torch::eye(geneCount).repeat({std::ssize(chosen), 1, 1});
    auto entries = linked.accessor<float, 3>();
    for (std::int64_t i = 0; i < std::ssize(chosen); ++i) {
        const std::uint32_t first = chosen[i] * geneCount;
        for (std::uint32_t gene = 0; gene < geneCount; ++gene) {
            for (const std::uint32_t node : withinCells.senders()[first + gene]) {
                entries[i][gene][node - first] = 1;
            }
        }
    }
    return sentTo(propagated.device(), linked);
}

GeneEncoder::GeneEncoder()
    : pathWeights_(register_parameter("pathWeights", torch::zeros({2}))),
      own_(linear("own", featureWidth, width, false)),
      alongPaths_(linear("alongPaths", featureWidth, width, false)),
      second_(linear("second", width, width, false)) {}

Tensor GeneEncoder::forward(const GeneBatch& batch, const MessageGraph& visible) {
    // The two meta-paths are gene-gene and gene-ligand-receptor-gene.
    const Tensor paths = pathWeights_.softmax(0);
    const Tensor first =
        dense(batch.propagated, torch::cat({own_->weight, alongPaths_->weight * paths[0]}, 1), {});
    if (batch.pairs.empty()) {
        return propagate(batch.withinCells, second_(first.relu_()));
    }
    const Tensor crossed =
        propagate(batch.withinCells, batch.acrossCells(visible, batch.alongGenePath));
    const Tensor second =
        second_(first.add_(dense(crossed, alongPaths_->weight * paths[1], {})).relu_());
    return propagate(batch.withinCells, second).add_(batch.acrossCells(visible, second));
}

} // namespace juxta
