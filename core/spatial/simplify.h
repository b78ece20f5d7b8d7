#pragma once

#include "core/spatial/polygon.h"

#include <vector>

namespace juxta {

/// At least four of the vertices of a simple ring, which stray at most `tolerance` from it, by
/// Douglas and Peucker's rule. No side sweeps over another vertex or over an obstacle. So rings
/// that were apart stay apart if each has the other's vertices for obstacles, which lets them be
/// simplified one at a time; GEOS would need them all at once.
std::vector<Point> simplified(Ring ring, double tolerance, std::span<const Point> obstacles);

} // namespace juxta
