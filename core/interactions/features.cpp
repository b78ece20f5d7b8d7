#include "core/interactions/features.h"

#include "core/genes/normalise.h"
#include "core/interactions/edge_split.h"
#include "core/learn/node2vec.h"
#include "core/spatial/hilbert_order.h"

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

Expression normalisedOf(const Dataset& dataset, const Job& job) {
    if (dataset.expression.cells.values.empty()) {
        throw InputError("No cell expresses any gene, so there is nothing to learn from. Check the "
                         "expression values.");
    }
    job.report("Normalising expression");
    return logNormalised(dataset.expression);
}

std::shared_ptr<const Matrix> standardised(Matrix values) {
    standardiseColumns(values);
    return std::make_shared<Matrix>(std::move(values));
}

/// `expression` followed by the cell types and positions, where the model takes them.
std::shared_ptr<const Matrix> withOptionalFeatures(const std::shared_ptr<const Matrix>& expression,
                                                   const Cells& cells,
                                                   const InteractionModel& model) {
    if (model.options.useCellTypes && cells.types.empty()) {
        throw InputError("The model cannot be shown cell types, because this data set has none.");
    }
    if (model.featureCount() == expression->columns) {
        return expression;
    }
    const auto columnOfType = matchNames(cells.types.names, model.featureTypes);
    Matrix result(expression->rows, model.featureCount());
    for (std::size_t cell = 0; cell < result.rows; ++cell) {
        std::ranges::copy((*expression)[cell], result[cell].begin());
        const std::int32_t type = cells.types.empty() ? noLabel : cells.types.codes[cell];
        if (type != noLabel && columnOfType[type] != noLabel) {
            result[cell][expression->columns + columnOfType[type]] = 1;
        }
        if (model.options.usePosition) {
            result[cell][result.columns - 2] = static_cast<float>(cells.positions[cell].x);
            result[cell][result.columns - 1] = static_cast<float>(cells.positions[cell].y);
        }
    }
    return standardised(std::move(result));
}

GeneGraph geneGraphFor(const InteractionModel& model, const InferredGenes& genes,
                       const RunOptions& run, const Job& job) {
    const bool noisy = model.options.noisy();
    const GeneNetworks perturbed =
        noisy ? noisyNetworks(genes.networks, model.options, run, job) : GeneNetworks();
    const GeneNetworks& networks = noisy ? perturbed : genes.networks;
    GeneGraph graph{.context = model.walkContext.rows > 0
                                   ? model.walkContext
                                   : walkContext(networks, walkFeatureWidth, run),
                    .networkOfCell = genes.networkOfCell,
                    .expression = genes.values,
                    .pairs = genes.chosen.pairs};
    graph.links =
        IndexRows::gather(networks.cells.size() * networks.geneCount, [&](const auto& add) {
            for (std::size_t network = 0; network < networks.cells.size(); ++network) {
                for (const GeneNetworks::Link& link : networks.cells[network]) {
                    add(network * networks.geneCount + link.first, link.second);
                    add(network * networks.geneCount + link.second, link.first);
                }
            }
        });
    graph.walks = node2vecFeatures(networks, graph.context, job);
    standardiseColumns(graph.walks);
    standardiseColumns(graph.expression);
    return graph;
}

/// The cells of each sample along a Hilbert curve.
IndexRows samplesInPatches(const Cells& cells, const Job& job) {
    std::vector<float> x(cells.size());
    std::vector<float> y(cells.size());
    std::ranges::transform(cells.positions, x.begin(), &Point::x);
    std::ranges::transform(cells.positions, y.begin(), &Point::y);
    const std::vector<std::uint32_t> order = hilbertOrder(x, y, job);
    return IndexRows::gather(cells.sampleCount(), [&](const auto& add) {
        for (const std::uint32_t cell : order) {
            add(cells.samples.empty() ? 0 : cells.samples.codes[cell], cell);
        }
    });
}

} // namespace

PreparedCells prepareCells(const Dataset& dataset, const InteractionOptions& options,
                           const RunOptions& run, const Job& job,
                           std::shared_ptr<const InferredGenes> stored) {
    const Expression normalised = normalisedOf(dataset, job);
    std::vector<std::uint32_t> genes = descendingOrder(geneStatistics(normalised).variance);
    genes.resize(std::min(genes.size(), mostFeatureGenes));
    PreparedCells prepared{.featureGenes = take(normalised.genes, genes),
                           .expression = standardised(denseColumns(normalised, genes))};
    if (options.model.blocks.geneGraph) {
        prepared.genes =
            stored ? std::move(stored)
                   : std::make_shared<InferredGenes>(inferGenes(
                         normalised, chooseNetworkGenes(normalised, options, job), run, job));
    }
    return prepared;
}

PreparedCells prepareCellsFor(const InteractionModel& model, const Dataset& dataset,
                              const RunOptions& run, const Job& job,
                              std::shared_ptr<const InferredGenes> stored) {
    const Expression normalised = normalisedOf(dataset, job);
    PreparedCells prepared{.featureGenes = model.featureGenes,
                           .expression = standardised(denseColumns(
                               normalised, findGenes(normalised, model.featureGenes)))};
    if (model.options.model.blocks.geneGraph) {
        prepared.genes = stored && stored->chosen == model.networkGenes
                             ? std::move(stored)
                             : std::make_shared<InferredGenes>(
                                   inferGenes(normalised, model.networkGenes, run, job));
    }
    return prepared;
}

TenetTissue tissueFor(const InteractionModel& model, const Cells& cells,
                      const PreparedCells& prepared, const RunOptions& run, const Job& job) {
    return {.features = withOptionalFeatures(prepared.expression, cells, model),
            .genes =
                model.options.model.blocks.geneGraph
                    ? std::make_shared<GeneGraph>(geneGraphFor(model, *prepared.genes, run, job))
                    : nullptr,
            .samples = samplesInPatches(cells, job)};
}

} // namespace juxta
