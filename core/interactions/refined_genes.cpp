#include "core/interactions/refined_genes.h"

namespace juxta {

Matrix refinedGeneNetwork(const InteractionResult& result, std::uint32_t cell) {
    std::vector<std::uint32_t> neighbours;
    for (const ScoredPair& pair : result.pairs) {
        const auto [first, second] = pair.cells;
        if (pair.range != Range::Unlinked && (first == cell || second == cell)) {
            neighbours.push_back(first == cell ? second : first);
        }
    }
    const GeneGraph& genes = *result.geneGraph;
    const auto folds = static_cast<float>(result.trained->folds.size());
    Matrix mean(genes.geneCount(), genes.geneCount());
    for (const FoldModel& fold : result.trained->folds) {
        std::ranges::transform(mean.values, fold.tenet.decodeGenes(genes, cell, neighbours).values,
                               mean.values.begin(),
                               [folds](float sum, float chance) { return sum + chance / folds; });
    }
    return mean;
}

} // namespace juxta
