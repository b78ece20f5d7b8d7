#include "core/spatial/rings.h"

#include "core/spatial/geos_support.h"

#include <numbers>

namespace juxta {
namespace {

std::vector<Point> verticesOf(const GEOSGeometry* geometry) {
    GEOSContextHandle_t context = geos::context();
    const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(context, geometry);
    unsigned count = 0;
    if (sequence == nullptr || GEOSCoordSeq_getSize_r(context, sequence, &count) == 0) {
        return {};
    }
    std::vector<Point> ring(count > 1 ? count - 1 : count); // The last repeats the first
    for (unsigned i = 0; i < ring.size(); ++i) {
        GEOSCoordSeq_getXY_r(context, sequence, i, &ring[i].x, &ring[i].y);
    }
    return ring;
}

std::vector<Point> largestRing(const geos::Geometry& geometry) {
    GEOSContextHandle_t context = geos::context();
    std::vector<Point> largest;
    for (int i = 0; geometry && i < GEOSGetNumGeometries_r(context, geometry.get()); ++i) {
        const GEOSGeometry* part = GEOSGetGeometryN_r(context, geometry.get(), i);
        if (GEOSGeomTypeId_r(context, part) == GEOS_POLYGON) {
            std::vector<Point> ring = verticesOf(GEOSGetExteriorRing_r(context, part));
            if (!ring.empty() &&
                (largest.empty() || momentsOf(ring).area > momentsOf(largest).area)) {
                largest = std::move(ring);
            }
        }
    }
    return largest;
}

} // namespace

std::vector<Point> convexHull(std::span<const Point> points) {
    if (points.size() < 3) {
        return {};
    }
    return largestRing(
        geos::Geometry(GEOSConvexHull_r(geos::context(), geos::lineThrough(points).get())));
}

std::vector<Point> circleAround(Point centre, double radius) {
    std::vector<Point> ring(16);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        ring[i] = centre + direction(2 * std::numbers::pi * i / ring.size()) * radius;
    }
    return ring;
}

std::vector<Point> ringOfWkb(std::string_view bytes) {
    const geos::Geometry geometry(GEOSGeomFromWKB_buf_r(
        geos::context(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()));
    return geometry && GEOSGeomTypeId_r(geos::context(), geometry.get()) == GEOS_POINT
               ? verticesOf(geometry.get())
               : largestRing(geometry);
}

} // namespace juxta
