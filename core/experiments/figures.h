#pragma once

#include "core/charts/chart.h"
#include "core/experiments/sweep.h"

namespace juxta {

/// The figure of the sweep's experiment, as far as it has come, with its caption.
Chart sweepFigure(const Sweep& sweep, bool published, const ChartTheme& theme);

} // namespace juxta
