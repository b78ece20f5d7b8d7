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

/// A line rather than a polygon, since real rings may cross themselves. Needs two points.
inline Geometry lineThrough(Ring points) {
    std::vector<double> coordinates;
    for (const Point vertex : points) {
        coordinates.insert(coordinates.end(), {vertex.x, vertex.y});
    }
    return Geometry(GEOSGeom_createLineString_r(
        context(),
        GEOSCoordSeq_copyFromBuffer_r(context(), coordinates.data(), points.size(), 0, 0)));
}

} // namespace juxta::geos
