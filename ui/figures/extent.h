#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/spatial/point_index.h"

namespace juxta::ui {

/// As in TissueState.
struct Extent {
    Box bounds;
    double cellDiameter = 1;
};

/// `index` is of the cells' positions.
Extent extentOf(const Dataset& dataset, const PointIndex& index, const Job& job);

} // namespace juxta::ui
