#include "core/interactions/features.h"

#include "core/genes/normalise.h"
#include "core/interactions/edge_split.h"
#include "core/learn/node2vec.h"

namespace juxta {
namespace {

constexpr std::size_t mostFeatureGenes = 512;

/// A false link has the median strength of its cell's true ones.
GeneNetworks noisyNetworks(const GeneNetworks& clean, const InteractionOptions& options,
                           const RunOptions& run, const Job& job) {
    Random random(run.seed);
    const IndexRows allGenes = groupByLabel(std::vector<std::int32_t>(clean.geneCount), 1);
    GeneNetworks noisy{.geneCount = clean.geneCount};
    for (std::size_t cell = 0; cell < clean.cells.size(); ++cell) {
        job.throwIfCancelled();
        Edges links;
        std::vector<float> strengths;
        for (const GeneNetworks::Link& link : clean.cells[cell]) {
            links.push_back({.first = link.first, .second = link.second});
            strengths.push_back(std::abs(link.partialCorrelation));
        }
        const float usual = median(strengths);
        for (const Edge link : withNoise(links, allGenes, options, random)) {
            const auto at = std::ranges::lower_bound(links, link);
            noisy.cells.values.push_back(
                at != links.end() && *at == link
                    ? clean.cells[cell][at - links.begin()]
                    : GeneNetworks::Link{.first = static_cast<std::uint16_t>(link.first),
                                         .second = static_cast<std::uint16_t>(link.second),
                                         .partialCorrelation = usual});
        }
        noisy.cells.endRow();
    }
    return noisy;
}

} // namespace

PreparedCells prepareCells(const Dataset& dataset, const InteractionOptions& options,
                           const RunOptions& run, const Job& job,
                           std::shared_ptr<const InferredGenes> stored) {
    if (dataset.expression.cells.values.empty()) {
        throw InputError("No cell expresses any gene, so there is nothing to learn from. Check the "
                         "expression values.");
    }
    job.report("Normalising expression");
    const Expression normalised = logNormalised(dataset.expression);
    std::vector<std::uint32_t> genes = descendingOrder(geneStatistics(normalised).variance);
    genes.resize(std::min(genes.size(), mostFeatureGenes));
    PreparedCells prepared{.featureGenes = take(normalised.genes, genes),
                           .expression = denseColumns(normalised, genes)};
    standardiseColumns(prepared.expression);
    if (options.model.blocks.geneGraph) {
        prepared.genes =
            stored ? std::move(stored)
                   : std::make_shared<InferredGenes>(inferGenes(
                         normalised, chooseNetworkGenes(normalised, options, job), run, job));
    }
    return prepared;
}

Matrix withOptionalFeatures(const Matrix& features, const Cells& cells,
                            const InteractionOptions& options) {
    if (options.useCellTypes && cells.types.empty()) {
        throw InputError("The model cannot be shown cell types, because this data set has none.");
    }
    const std::size_t types = options.useCellTypes ? cells.types.names.size() : 0;
    Matrix result(features.rows, features.columns + types + (options.usePosition ? 2 : 0));
    for (std::size_t cell = 0; cell < result.rows; ++cell) {
        std::ranges::copy(features[cell], result[cell].begin());
        if (types > 0 && cells.types.codes[cell] != noLabel) {
            result[cell][features.columns + cells.types.codes[cell]] = 1;
        }
        if (options.usePosition) {
            result[cell][result.columns - 2] = static_cast<float>(cells.positions[cell].x);
            result[cell][result.columns - 1] = static_cast<float>(cells.positions[cell].y);
        }
    }
    standardiseColumns(result);
    return result;
}

GeneGraph buildGeneGraph(const InferredGenes& genes, const InteractionOptions& options,
                         const RunOptions& run, const Job& job) {
    const bool noisy = options.falseEdges > 0 || options.missingEdges > 0;
    GeneGraph graph{.networks =
                        noisy ? noisyNetworks(genes.networks, options, run, job) : genes.networks,
                    .pairs = genes.chosen.pairs};
    GeneNetworks byCell{.geneCount = graph.networks.geneCount};
    for (const std::uint32_t network : genes.networkOfCell) {
        byCell.cells.addRow(graph.networks.cells[network]);
    }
    graph.networks = std::move(byCell);
    const Matrix walks = node2vecFeatures(graph.networks, geneFeatureWidth - 1, run, job);
    Matrix values = genes.values;
    standardiseColumns(values);
    graph.features = Matrix(walks.rows, geneFeatureWidth);
    for (std::size_t node = 0; node < walks.rows; ++node) {
        std::ranges::copy(walks[node], graph.features[node].begin());
        graph.features[node].back() = values.values[node];
    }
    standardiseColumns(graph.features);
    return graph;
}

} // namespace juxta
