#pragma once

#include "core/data/geometry.h"
#include "core/data/ragged.h"

#include <string>

namespace juxta {

/// An outer ring and then its holes, each without the first vertex repeated.
using Polygon = std::vector<std::vector<Point>>;

/// Polygons that do not overlap.
using Surface = std::vector<Polygon>;

double areaOf(const Surface& surface);
Box boundsOf(const Surface& surface);

/// The same surface if no rings cross, or else all that its outer rings enclose less its holes.
/// Empty if that has no area.
Surface mended(Surface surface);

/// Well-known binary, of a multipolygon unless there is just one polygon.
std::string wkbOf(const Surface& surface);

/// Tests many points by the even-odd rule. A point on a side that two surfaces share lies in one.
class SurfaceIndex {
public:
    explicit SurfaceIndex(const Surface& surface);

    [[nodiscard]] bool contains(Point point) const;

private:
    struct Side {
        Point low;
        Point high;
    };

    [[nodiscard]] std::size_t bandOf(double y) const;

    Box bounds_;
    std::size_t bandCount_ = 1;
    Ragged<Side> bands_; ///< The sides that reach into each horizontal band
};

} // namespace juxta
