#pragma once

#include "core/interactions/inferred_genes.h"

namespace juxta {

/// All that is worked out from expression alone, and that every split, fold and ablation shares.
struct PreparedCells {
    std::vector<std::string> featureGenes;
    Matrix expression;                          ///< Cells by `featureGenes`, standardised
    std::shared_ptr<const InferredGenes> genes; ///< Null without the gene graph
};

/// Infers the gene networks unless `stored` gives them.
PreparedCells prepareCells(const Dataset& dataset, const InteractionOptions& options,
                           const RunOptions& run, const Job& job,
                           std::shared_ptr<const InferredGenes> stored = {});

/// `features` followed by the cell types and positions, where the options ask for them.
Matrix withOptionalFeatures(const Matrix& features, const Cells& cells,
                            const InteractionOptions& options);

/// Adds the noise of the options, and gives each gene its Node2Vec features and its expression.
GeneGraph buildGeneGraph(const InferredGenes& genes, const InteractionOptions& options,
                         const RunOptions& run, const Job& job);

} // namespace juxta
