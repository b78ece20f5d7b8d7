#pragma once

#include "core/spatial/polygon.h"

#include <string_view>
#include <vector>

/// Ways to come by a ring.
namespace juxta {

inline Box boundsOf(Ring ring) {
    Box bounds;
    for (const Point vertex : ring) {
        bounds.include(vertex);
    }
    return bounds;
}

/// Empty unless the points enclose some area.
std::vector<Point> convexHull(std::span<const Point> points);

std::vector<Point> circleAround(Point centre, double radius);

/// Empty if the ring has no area.
std::vector<Point> grownRing(Ring ring, double margin);

/// Adds surfaces to a simple ring and then removes others.
struct RingOverlay {
    std::vector<Ring> added;
    std::vector<Ring> removed;
    Point within; ///< Of several parts, the one that holds this is kept
    /// Vertices become multiples of it. The result shrinks so that this rounding adds no surface.
    double spacing = 0;

    /// A simple ring, with any holes filled; empty if no part holds the point.
    std::vector<Point> operator()(Ring ring) const;
};

/// Replaces `largest` by `ring` if that has the larger area, or `largest` is empty.
void keepLarger(std::vector<Point>& largest, std::vector<Point> ring);

/// The largest loop of a ring that crosses itself. Empty for any other ring.
std::vector<Point> largestLoop(Ring ring);

/// The outer ring of the largest polygon in well-known binary, or the one vertex of a point.
/// Empty for anything else, and for damaged bytes.
std::vector<Point> ringOfWkb(std::string_view bytes);

} // namespace juxta
