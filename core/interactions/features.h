#pragma once

#include "core/interactions/model.h"

namespace juxta {

/// All that is worked out from expression alone, and that every split, fold and ablation shares.
struct PreparedCells {
    std::vector<std::string> featureGenes;
    std::shared_ptr<const Matrix> expression;   ///< Cells by `featureGenes`, standardised
    std::shared_ptr<const InferredGenes> genes; ///< Null without the gene graph
};

/// Infers the gene networks unless `stored` gives them.
PreparedCells prepareCells(const Dataset& dataset, const InteractionOptions& options,
                           const RunOptions& run, const Job& job,
                           std::shared_ptr<const InferredGenes> stored = {});

/// The same with the genes of a saved model. One that the panel lacks counts as average.
PreparedCells prepareCellsFor(const InteractionModel& model, const Dataset& dataset,
                              const RunOptions& run, const Job& job,
                              std::shared_ptr<const InferredGenes> stored = {});

/// What the model sees of the cells, with the noise of its options in the gene networks.
TenetTissue tissueFor(const InteractionModel& model, const Cells& cells,
                      const PreparedCells& prepared, const RunOptions& run, const Job& job);

} // namespace juxta
