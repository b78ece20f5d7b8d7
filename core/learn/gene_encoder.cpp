#include "core/learn/gene_encoder.h"

#include <set>

namespace juxta {
namespace {

constexpr auto featureWidth = static_cast<std::int64_t>(geneFeatureWidth);

MessageGraph blockGraph(const GeneNetworks& networks, const Job& job) {
    const std::size_t nodes = networks.cells.size() * networks.geneCount;
    IndexRows senders = IndexRows::gather(nodes, [&](const auto& add) {
        for (std::size_t cell = 0; cell < networks.cells.size(); ++cell) {
            job.throwIfCancelled();
            const auto start = static_cast<std::uint32_t>(cell * networks.geneCount);
            for (const GeneNetworks::Link& link : networks.cells[cell]) {
                add(start + link.first, start + link.second);
                add(start + link.second, start + link.first);
            }
        }
    });
    return {std::move(senders), nodes, job};
}

} // namespace

GeneEncoder::GeneEncoder(const GeneGraph& genes, torch::Device device, const Job& job)
    : geneCount_(static_cast<std::int64_t>(genes.networks.geneCount)), pairs_(genes.pairs),
      withinCells_(blockGraph(genes.networks, job)), features_(viewOf(genes.features).to(device)),
      alongGenePath_(propagate(withinCells_, features_, 1, 0)),
      pathWeights_(register_parameter("pathWeights", torch::zeros({2}))),
      first_(linear("first", 2 * featureWidth, width, false)),
      second_(linear("second", width, width, false)) {
    std::set<std::uint32_t> paired;
    const Tensor partners = torch::zeros({geneCount_, geneCount_});
    for (const auto [ligand, receptor] : pairs_) {
        paired.insert({ligand, receptor});
        partners[ligand][receptor] = 1;
        partners[receptor][ligand] = 1;
    }
    pairedGenes_ = toIndices(paired, device);
    partnerWeights_ = (partners / partners.sum(1, true).clamp_min(1))
                          .to(device)
                          .index_select(0, pairedGenes_)
                          .index_select(1, pairedGenes_);
}

Tensor GeneEncoder::addAcrossCells(const Tensor& target, const MessageGraph& cells,
                                   const Tensor& source) const {
    if (pairs_.empty()) {
        return target;
    }
    const auto byCell = [&](const Tensor& rows) { return rows.unflatten(0, {-1, geneCount_}); };
    const Tensor sent = byCell(source).index_select(1, pairedGenes_);
    const Tensor arrived = propagate(cells, sent.flatten(1), 1, 0).view_as(sent);
    return byCell(target).index_add(1, pairedGenes_, partnerWeights_.matmul(arrived)).flatten(0, 1);
}

Tensor GeneEncoder::forward(const MessageGraph& cells) {
    // The two meta-paths are gene-gene and gene-ligand-receptor-gene.
    const Tensor paths = pathWeights_.softmax(0);
    const std::vector<Tensor> weights = first_->weight.t().chunk(2);
    Tensor z = features_.mm(weights[0]).addmm_(alongGenePath_, weights[1] * paths[0]);
    if (!pairs_.empty()) {
        const Tensor crossed = addAcrossCells(torch::zeros_like(features_), cells, alongGenePath_);
        z = z.addmm_(propagate(withinCells_, crossed), weights[1] * paths[1]);
    }
    const auto convolve = [&](const Tensor& rows) {
        return addAcrossCells(propagate(withinCells_, rows), cells, rows);
    };
    return convolve(second_(convolve(z).relu()));
}

MessageGraph GeneEncoder::subgraph(std::span<const std::uint32_t> chosen, const MessageGraph& cells,
                                   const Job& job) const {
    const auto genes = static_cast<std::uint32_t>(geneCount_);
    IndexRows senders = IndexRows::gather(chosen.size() * genes, [&](const auto& add) {
        for (std::uint32_t here = 0; here < chosen.size(); ++here) {
            for (std::uint32_t gene = 0; gene < genes; ++gene) {
                add(here * genes + gene, here * genes + gene);
                for (const std::uint32_t node :
                     withinCells_.senders()[chosen[here] * genes + gene]) {
                    add(here * genes + gene, here * genes + node % genes);
                }
            }
            for (const std::uint32_t neighbour : cells.senders()[chosen[here]]) {
                const auto there = static_cast<std::uint32_t>(std::ranges::find(chosen, neighbour) -
                                                              chosen.begin());
                for (const auto [ligand, receptor] :
                     there < chosen.size() ? std::span(pairs_) : std::span<const GenePair>()) {
                    add(here * genes + ligand, there * genes + receptor);
                    add(here * genes + receptor, there * genes + ligand);
                }
            }
        }
    });
    return {std::move(senders), chosen.size() * genes, job};
}

} // namespace juxta
