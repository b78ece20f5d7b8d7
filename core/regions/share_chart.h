#pragma once

#include "core/charts/chart.h"
#include "core/regions/comparison.h"

namespace juxta {

/// Two bars for each type that either side has. A spot's item is the type.
Chart shareChart(const RegionComparison& comparison, std::span<const std::string> types,
                 std::span<const Colour> colours, const ChartTheme& theme);

} // namespace juxta
