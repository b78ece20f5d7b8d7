#include "core/interactions/features.h"

#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/genes/cell_kernel.h"
#include "core/genes/gene_choice.h"
#include "core/genes/normalise.h"
#include "core/interactions/edge_split.h"
#include "core/io/ligand_receptor_table.h"
#include "core/learn/cespgrn.h"
#include "core/learn/node2vec.h"

#include <format>

namespace juxta {
namespace {

constexpr std::size_t mostFeatureGenes = 512;
constexpr std::size_t kernelComponents = 20;
constexpr std::size_t mostCellsForExactKernel = 3000;
/// CeSpGRN holds a value for each pair of genes in each cell, and training a few hundred for each
/// gene. This many pairs take about 8 GiB in all.
constexpr double mostGenePairs = 4e8;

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

Matrix expressionFeatures(const Expression& normalised) {
    std::vector<std::uint32_t> genes = descendingOrder(geneStatistics(normalised).variance);
    genes.resize(std::min(genes.size(), mostFeatureGenes));
    Matrix features = denseColumns(normalised, genes);
    standardiseColumns(features);
    return features;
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

GeneNetworks cellSpecificNetworks(const Matrix& values, bool exact, const RunOptions& run,
                                  const Job& job) {
    job.report("Comparing cells");
    return inferGeneNetworks(
        values,
        cellKernel(principalComponents(values, kernelComponents, run), exact, run.seed, job), run,
        job);
}

InferredGenes inferGenes(const Expression& normalised, const InteractionOptions& options,
                         const RunOptions& run, const Job& job) {
    const LigandReceptorTable known = options.pairsFile.empty()
                                          ? LigandReceptorTable{.pairs = builtInPairs()}
                                          : readLigandReceptors(options.pairsFile, job);
    const GeneChoice choice = chooseGenes(normalised, known.pairs, options.genesPerCell);
    if (choice.genes.empty()) {
        throw InputError("No gene varies between the cells, so there is nothing to learn from. "
                         "Check the expression values.");
    }
    const auto mostCells = static_cast<std::size_t>(
        mostGenePairs / (choice.genes.size() * std::max<std::size_t>(choice.genes.size(), 45)));
    if (normalised.cells.size() > mostCells) {
        throw InputError(std::format("With {} genes per cell, the gene graph is limited to {}. "
                                     "Choose fewer genes, or switch the gene graph off.",
                                     choice.genes.size(), counted(mostCells, "cell")));
    }
    constexpr double peakBytesPerGenePair = 24;
    requireMemory(peakBytesPerGenePair * normalised.cells.size() * choice.genes.size() *
                      choice.genes.size(),
                  "The gene graph", "Choose fewer genes, or switch it off.");
    return {.names = take(normalised.genes, choice.genes),
            .panelPositions = choice.genes,
            .pairs = choice.pairs,
            .completePairs = choice.completePairs,
            .notices = known.notices,
            .networks =
                cellSpecificNetworks(denseColumns(normalised, choice.genes),
                                     normalised.cells.size() <= mostCellsForExactKernel, run, job)};
}

GeneGraph buildGeneGraph(const InferredGenes& genes, const Expression& normalised,
                         const InteractionOptions& options, const RunOptions& run, const Job& job) {
    const bool noisy = options.falseEdges > 0 || options.missingEdges > 0;
    GeneGraph graph{.networks =
                        noisy ? noisyNetworks(genes.networks, options, run, job) : genes.networks,
                    .pairs = genes.pairs};
    const Matrix walks = node2vecFeatures(graph.networks, geneFeatureWidth - 1, run, job);
    Matrix values = denseColumns(normalised, genes.panelPositions);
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
