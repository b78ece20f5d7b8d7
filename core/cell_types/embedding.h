#pragma once

#include "core/cell_types/clustering.h"

namespace juxta {

/// A place in the plane for each of `space.cells`, near those of like expression.
std::vector<Point> embedCells(const ExpressionSpace& space, const RunOptions& run, const Job& job);

} // namespace juxta
