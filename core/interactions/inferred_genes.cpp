#include "core/interactions/inferred_genes.h"

#include "core/base/memory.h"
#include "core/base/random.h"
#include "core/genes/cell_kernel.h"
#include "core/genes/gene_choice.h"
#include "core/genes/nearest_landmark.h"
#include "core/genes/normalise.h"
#include "core/io/ligand_receptor_table.h"
#include "core/learn/cespgrn.h"

namespace juxta {
namespace {

constexpr std::size_t kernelComponents = 20;
/// The cells that the landmarks' networks draw on. Each costs a correlation matrix.
constexpr std::size_t mostSampledCells = 50'000;

Matrix rowsAt(const Matrix& matrix, std::span<const std::uint32_t> rows) {
    Matrix result(rows.size(), matrix.columns);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::ranges::copy(matrix[rows[i]], result[i].begin());
    }
    return result;
}

} // namespace

NetworkGenes chooseNetworkGenes(const Expression& normalised, const InteractionOptions& options,
                                const Job& job) {
    const LigandReceptorTable known = knownPairs(options.pairsFile, job);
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
                         const Job& job, std::size_t mostLandmarks) {
    const std::size_t cells = normalised.cells.size();
    // A uniform sample keeps the density of each kind of cell, which the kernel's average rests on.
    std::vector<std::uint32_t> sampled =
        Random(run.seed).pickIndices(cells, std::max(mostSampledCells, mostLandmarks));
    InferredGenes genes{.chosen = std::move(chosen), .landmarks = sampled};
    genes.landmarks.resize(std::min(cells, mostLandmarks));
    std::ranges::sort(genes.landmarks);
    std::ranges::sort(sampled);
    std::vector<std::uint32_t> inSample(genes.landmarks.size());
    std::ranges::transform(genes.landmarks, inSample.begin(), [&](std::uint32_t cell) {
        return std::ranges::lower_bound(sampled, cell) - sampled.begin();
    });
    const double width = genes.chosen.names.size();
    requireMemory(sizeof(float) * (cells * (width + kernelComponents) +
                                   (sampled.size() + 4 * inSample.size()) * width * width / 2),
                  "The gene graph", "Choose fewer genes, or switch it off.");

    job.report("Comparing cells");
    genes.values = denseColumns(normalised, findGenes(normalised, genes.chosen.names));
    const Matrix sample = rowsAt(genes.values, sampled);
    const Matrix components = principalComponents(genes.values, sample, kernelComponents, run);
    genes.networks = inferGeneNetworks(
        sample, cellKernel(rowsAt(components, sampled), std::move(inSample), job), run, job);
    if (genes.landmarks.size() == cells) {
        genes.networkOfCell = genes.landmarks;
    } else {
        job.report("Matching cells to landmarks");
        genes.networkOfCell = nearestLandmarks(components, genes.landmarks, job);
    }
    return genes;
}

} // namespace juxta
