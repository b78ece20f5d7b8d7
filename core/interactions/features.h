#pragma once

#include "core/data/dataset.h"
#include "core/interactions/options.h"

namespace juxta {

/// The most variable genes, standardised: all that the model sees of a cell by default.
Matrix expressionFeatures(const Expression& normalised);

/// `features` followed by the cell types and positions, where the options ask for them.
Matrix withOptionalFeatures(const Matrix& features, const Cells& cells,
                            const InteractionOptions& options);

/// A network of the chosen genes for each cell.
struct InferredGenes {
    std::vector<std::string> names;
    std::vector<std::uint32_t> panelPositions;
    std::vector<GenePair> pairs;
    std::size_t completePairs = 0;
    std::vector<std::string> notices; ///< From the table of pairs
    GeneNetworks networks;
};

/// CeSpGRN on cells by genes, with the exact kernel or the approximate one.
GeneNetworks cellSpecificNetworks(const Matrix& values, bool exact, const RunOptions& run,
                                  const Job& job);

InferredGenes inferGenes(const Expression& normalised, const InteractionOptions& options,
                         const RunOptions& run, const Job& job);

/// Adds the noise of the options, and gives each gene its Node2Vec features and its expression.
GeneGraph buildGeneGraph(const InferredGenes& genes, const Expression& normalised,
                         const InteractionOptions& options, const RunOptions& run, const Job& job);

} // namespace juxta
