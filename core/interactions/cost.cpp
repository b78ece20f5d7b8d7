#include "core/interactions/cost.h"

#include "core/base/parallel.h"
#include "core/learn/cell_batches.h"

namespace juxta {

Cost estimateCost(const Dataset& dataset, const GraphOptions& graphOptions,
                  const InteractionOptions& options) {
    // In seconds of one thread and in bytes, fitted to runs on 1,600 to a million cells.
    const auto cells = static_cast<double>(dataset.cells.size());
    const double features = std::min<std::size_t>(dataset.expression.genes.size(), 512);
    const double genes =
        options.model.blocks.geneGraph ? std::min<double>(options.genesPerCell, features) / 45 : 0;
    const double folds = options.inFolds() ? options.folds : 1;
    const double pairs = cells * (graphOptions.kp + 10) * 0.6;

    const double networks =
        genes * genes * (1e-3 * std::min(cells, 5000.0) + 4e-4 * std::min(cells, 50'000.0));
    const double perCell = 4e-6 + 6e-6 * genes;
    const double training =
        options.trains() ? folds * options.model.epochs *
                               (2e-3 + perCell * std::min<double>(cells, 0.8 * mostCellsInBatch))
                         : 0;
    const double scoring = folds * (folds + 3) * cells * perCell + 2e-5 * pairs;
    return {.seconds = (networks + training + scoring) / std::pow(threadCount(), 0.85),
            .bytes = 4.5e8 + 1.7e4 * genes * genes * std::min(cells, 40'000.0) +
                     cells * (700 + 4 * features) + (120 + 60 * folds) * pairs +
                     16.0 * dataset.expression.cells.values.size()};
}

} // namespace juxta
