#pragma once

#include "core/cell_types/markers.h"
#include "core/charts/chart.h"

namespace juxta {

/// Types by the best few markers of each. A spot's item is the gene. `colours` may be empty.
Chart markerChart(const Expression& expression, const Labels& types,
                  std::span<const Colour> colours, const Contrasts& contrasts,
                  const ChartTheme& theme);

} // namespace juxta
