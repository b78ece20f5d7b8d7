#pragma once

#include "core/spatial/polygon.h"

#include <string_view>
#include <vector>

/// Ways to come by a ring.
namespace juxta {

/// Empty unless the points enclose some area.
std::vector<Point> convexHull(std::span<const Point> points);

std::vector<Point> circleAround(Point centre, double radius);

/// The outer ring of the largest polygon in well-known binary, or the one vertex of a point.
/// Empty for anything else, and for damaged bytes.
std::vector<Point> ringOfWkb(std::string_view bytes);

} // namespace juxta
