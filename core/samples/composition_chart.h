#pragma once

#include "core/charts/chart.h"
#include "core/samples/group_comparison.h"

namespace juxta {

/// A row for each type, with a dot for each sample. A spot's item is the type.
Chart compositionChart(const GroupComparison& comparison, const ChartTheme& theme);

} // namespace juxta
