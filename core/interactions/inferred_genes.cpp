#include "core/interactions/inferred_genes.h"

#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/genes/cell_kernel.h"
#include "core/genes/gene_choice.h"
#include "core/genes/normalise.h"
#include "core/io/ligand_receptor_table.h"
#include "core/learn/cespgrn.h"

#include <format>

namespace juxta {
namespace {

constexpr std::size_t kernelComponents = 20;
constexpr std::size_t mostCellsForExactKernel = 3000;
/// CeSpGRN holds a value for each pair of genes in each cell, and training a few hundred for each
/// gene. This many pairs take about 8 GiB in all.
constexpr double mostGenePairs = 4e8;

} // namespace

GeneNetworks cellSpecificNetworks(const Matrix& values, bool exact, const RunOptions& run,
                                  const Job& job) {
    job.report("Comparing cells");
    return inferGeneNetworks(
        values,
        cellKernel(principalComponents(values, kernelComponents, run), exact, run.seed, job), run,
        job);
}

NetworkGenes chooseNetworkGenes(const Expression& normalised, const InteractionOptions& options,
                                const Job& job) {
    const LigandReceptorTable known = options.pairsFile.empty()
                                          ? LigandReceptorTable{.pairs = builtInPairs()}
                                          : readLigandReceptors(options.pairsFile, job);
    const GeneChoice choice = chooseGenes(normalised, known.pairs, options.genesPerCell);
    if (choice.genes.empty()) {
        throw InputError("No gene varies between the cells, so there is nothing to learn from. "
                         "Check the expression values.");
    }
    return {.names = take(normalised.genes, choice.genes),
            .pairs = choice.pairs,
            .completePairs = choice.completePairs,
            .notices = known.notices};
}

InferredGenes inferGenes(const Expression& normalised, NetworkGenes chosen, const RunOptions& run,
                         const Job& job) {
    const auto mostCells = static_cast<std::size_t>(
        mostGenePairs / (chosen.names.size() * std::max<std::size_t>(chosen.names.size(), 45)));
    if (normalised.cells.size() > mostCells) {
        throw InputError(std::format("With {} genes per cell, the gene graph is limited to {}. "
                                     "Choose fewer genes, or switch the gene graph off.",
                                     chosen.names.size(), counted(mostCells, "cell")));
    }
    constexpr double peakBytesPerGenePair = 24;
    requireMemory(peakBytesPerGenePair * normalised.cells.size() * chosen.names.size() *
                      chosen.names.size(),
                  "The gene graph", "Choose fewer genes, or switch it off.");
    Matrix values = denseColumns(normalised, findGenes(normalised, chosen.names));
    InferredGenes genes{.chosen = std::move(chosen), .values = std::move(values)};
    genes.networks =
        cellSpecificNetworks(genes.values, genes.values.rows <= mostCellsForExactKernel, run, job);
    genes.landmarks.resize(genes.values.rows);
    std::iota(genes.landmarks.begin(), genes.landmarks.end(), 0);
    genes.networkOfCell = genes.landmarks;
    return genes;
}

} // namespace juxta
