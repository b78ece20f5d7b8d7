#include "core/interactions/cost.h"

namespace juxta {

Cost estimateCost(const Dataset& dataset, const GraphOptions& graphOptions,
                  const InteractionOptions& options) {
    const auto cells = static_cast<double>(dataset.cells.size());
    return {.seconds = 0.08 * options.model.epochs + cells * 1e-4 * graphOptions.kp,
            .bytes = 3e8 + 6e3 * cells};
}

} // namespace juxta
