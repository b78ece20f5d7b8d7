#pragma once

#include "core/data/cost.h"
#include "core/interactions/options.h"
#include "core/spatial/cell_graph.h"

namespace juxta {

/// From the sizes alone, so it is instant.
Cost estimateCost(const Dataset& dataset, const GraphOptions& graphOptions,
                  const InteractionOptions& options);

} // namespace juxta
