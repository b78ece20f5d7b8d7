#pragma once

#include "core/spatial/polygon.h"

#include <geos_c.h>
#include <memory>
#include <vector>

namespace juxta::geos {

/// This thread's own.
inline GEOSContextHandle_t context() {
    thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> owner(
        GEOS_init_r(), GEOS_finish_r);
    return owner.get();
}

struct Destroy {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context(), geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

inline GEOSCoordSequence* sequenceOf(Ring points, bool closed) {
    std::vector<double> coordinates;
    coordinates.reserve(2 * points.size() + 2);
    for (std::size_t i = 0; i < points.size() + (closed ? 1 : 0); ++i) {
        const Point vertex = points[i % points.size()];
        coordinates.insert(coordinates.end(), {vertex.x, vertex.y});
    }
    return GEOSCoordSeq_copyFromBuffer_r(context(), coordinates.data(), coordinates.size() / 2, 0,
                                         0);
}

/// A line rather than a polygon, since real rings may cross themselves. Needs two points.
inline Geometry lineThrough(Ring points) {
    return Geometry(GEOSGeom_createLineString_r(context(), sequenceOf(points, false)));
}

/// Needs three points.
inline Geometry polygonOf(Ring ring) {
    return Geometry(GEOSGeom_createPolygon_r(
        context(), GEOSGeom_createLinearRing_r(context(), sequenceOf(ring, true)), nullptr, 0));
}

/// Of a ring or a point.
inline std::vector<Point> verticesOf(const GEOSGeometry* geometry) {
    const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(context(), geometry);
    unsigned count = 0;
    if (sequence == nullptr || GEOSCoordSeq_getSize_r(context(), sequence, &count) == 0) {
        return {};
    }
    std::vector<Point> ring(count > 1 ? count - 1 : count); // The last repeats the first
    for (unsigned i = 0; i < ring.size(); ++i) {
        GEOSCoordSeq_getXY_r(context(), sequence, i, &ring[i].x, &ring[i].y);
    }
    return ring;
}

} // namespace juxta::geos
