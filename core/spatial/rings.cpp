#include "core/spatial/rings.h"

#include "core/spatial/geos_support.h"

#include <numbers>

namespace juxta {
namespace {

std::vector<std::vector<Point>> outerRings(const geos::Geometry& geometry) {
    GEOSContextHandle_t context = geos::context();
    std::vector<std::vector<Point>> rings;
    for (int i = 0; geometry && i < GEOSGetNumGeometries_r(context, geometry.get()); ++i) {
        const GEOSGeometry* part = GEOSGetGeometryN_r(context, geometry.get(), i);
        if (GEOSGeomTypeId_r(context, part) == GEOS_POLYGON) {
            rings.push_back(geos::verticesOf(GEOSGetExteriorRing_r(context, part)));
        }
    }
    std::erase_if(rings, std::ranges::empty);
    return rings;
}

std::vector<Point> largestRing(const geos::Geometry& geometry) {
    std::vector<Point> largest;
    for (std::vector<Point>& ring : outerRings(geometry)) {
        keepLarger(largest, std::move(ring));
    }
    return largest;
}

/// Null where GEOS fails, and for a null argument.
template <typename Operation, typename... Arguments>
geos::Geometry applied(Operation operation, const geos::Geometry& geometry,
                       Arguments... arguments) {
    return geos::Geometry(geometry ? operation(geos::context(), geometry.get(), arguments...)
                                   : nullptr);
}

geos::Geometry grown(const geos::Geometry& geometry, double margin) {
    return applied(GEOSBufferWithStyle_r, geometry, margin, 1, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE,
                   2.0);
}

} // namespace

void keepLarger(std::vector<Point>& largest, std::vector<Point> ring) {
    if (!ring.empty() && (largest.empty() || momentsOf(ring).area > momentsOf(largest).area)) {
        largest = std::move(ring);
    }
}

std::vector<Point> largestLoop(Ring ring) {
    if (ring.size() < 4) {
        return {};
    }
    GEOSContextHandle_t context = geos::context();
    std::vector<Point> closed(ring.begin(), ring.end());
    closed.push_back(ring.front());
    const geos::Geometry line = geos::lineThrough(closed);
    if (GEOSisSimple_r(context, line.get()) != 0) {
        return {};
    }
    const geos::Geometry pieces(GEOSNode_r(context, line.get()));
    const GEOSGeometry* input = pieces.get();
    return pieces ? largestRing(geos::Geometry(GEOSPolygonize_r(context, &input, 1)))
                  : std::vector<Point>();
}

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

std::vector<Point> grownRing(Ring ring, double margin) {
    return ring.size() < 3 ? std::vector<Point>()
                           : largestRing(grown(geos::polygonOf(ring), margin));
}

std::vector<Point> RingOverlay::operator()(Ring ring) const {
    geos::Geometry surface = geos::polygonOf(ring);
    bool changed = !added.empty();
    for (const Ring other : added) {
        surface = applied(GEOSUnion_r, surface, geos::polygonOf(other).get());
    }
    for (const Ring other : removed) {
        const geos::Geometry polygon = geos::polygonOf(other);
        if (surface && GEOSIntersects_r(geos::context(), surface.get(), polygon.get()) != 0) {
            surface = applied(GEOSDifference_r, surface, polygon.get());
            changed = true;
        }
    }
    if (!changed) {
        return {ring.begin(), ring.end()};
    }
    // A part may lie in a hole of another, so the smallest that surrounds the point holds it.
    std::vector<Point> holder;
    for (auto& part :
         outerRings(applied(GEOSGeom_setPrecision_r, grown(surface, -1.5 * spacing), spacing, 0))) {
        if (signedDistance(part, within) < 0 &&
            (holder.empty() || momentsOf(part).area < momentsOf(holder).area)) {
            holder = std::move(part);
        }
    }
    return holder;
}

std::vector<Point> ringOfWkb(std::string_view bytes) {
    const geos::Geometry geometry(GEOSGeomFromWKB_buf_r(
        geos::context(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()));
    return geometry && GEOSGeomTypeId_r(geos::context(), geometry.get()) == GEOS_POINT
               ? geos::verticesOf(geometry.get())
               : largestRing(geometry);
}

} // namespace juxta
