#include "core/spatial/surface.h"

#include "core/spatial/geos_support.h"

#include <ranges>

namespace juxta {
namespace {

geos::Geometry geometryOf(const Surface& surface) {
    GEOSContextHandle_t context = geos::context();
    std::vector<GEOSGeometry*> parts;
    parts.reserve(surface.size());
    for (const Polygon& polygon : surface) {
        std::vector<GEOSGeometry*> rings;
        rings.reserve(polygon.size());
        for (const Ring ring : polygon) {
            rings.push_back(GEOSGeom_createLinearRing_r(context, geos::sequenceOf(ring, true)));
        }
        parts.push_back(
            GEOSGeom_createPolygon_r(context, rings.front(), rings.data() + 1, rings.size() - 1));
    }
    return geos::Geometry(
        GEOSGeom_createCollection_r(context, GEOS_MULTIPOLYGON, parts.data(), parts.size()));
}

Surface surfaceOf(const geos::Geometry& geometry) {
    GEOSContextHandle_t context = geos::context();
    Surface surface;
    for (int i = 0; geometry && i < GEOSGetNumGeometries_r(context, geometry.get()); ++i) {
        const GEOSGeometry* part = GEOSGetGeometryN_r(context, geometry.get(), i);
        if (GEOSGeomTypeId_r(context, part) == GEOS_POLYGON && GEOSisEmpty_r(context, part) == 0) {
            surface.push_back({geos::verticesOf(GEOSGetExteriorRing_r(context, part))});
            for (int hole = 0; hole < GEOSGetNumInteriorRings_r(context, part); ++hole) {
                surface.back().push_back(
                    geos::verticesOf(GEOSGetInteriorRingN_r(context, part, hole)));
            }
        }
    }
    return surface;
}

} // namespace

double areaOf(const Surface& surface) {
    double area = 0;
    for (const Polygon& polygon : surface) {
        for (const auto& ring : polygon) {
            area += (&ring == polygon.data() ? 1 : -1) * momentsOf(ring).area;
        }
    }
    return area;
}

Box boundsOf(const Surface& surface) {
    Box bounds;
    for (const Point vertex : surface | std::views::join | std::views::join) {
        bounds.include(vertex);
    }
    return bounds;
}

Surface mended(Surface surface) {
    const auto isFlat = [](Ring ring) { return ring.size() < 3; };
    std::erase_if(surface,
                  [&](const Polygon& polygon) { return polygon.empty() || isFlat(polygon[0]); });
    for (Polygon& polygon : surface) {
        std::erase_if(polygon, isFlat);
    }
    GEOSContextHandle_t context = geos::context();
    const geos::Geometry geometry = geometryOf(surface);
    if (GEOSisValid_r(context, geometry.get()) == 1) {
        return surface;
    }
    GEOSMakeValidParams* how = GEOSMakeValidParams_create_r(context);
    GEOSMakeValidParams_setMethod_r(context, how, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(context, how, 0);
    const geos::Geometry valid(GEOSMakeValidWithParams_r(context, geometry.get(), how));
    GEOSMakeValidParams_destroy_r(context, how);
    return surfaceOf(valid);
}

std::string wkbOf(const Surface& surface) {
    GEOSContextHandle_t context = geos::context();
    const geos::Geometry all = geometryOf(surface);
    GEOSWKBWriter* writer = GEOSWKBWriter_create_r(context);
    std::size_t size = 0;
    unsigned char* bytes = GEOSWKBWriter_write_r(
        context, writer,
        surface.size() == 1 ? GEOSGetGeometryN_r(context, all.get(), 0) : all.get(), &size);
    std::string wkb(bytes, bytes + size);
    GEOSFree_r(context, bytes);
    GEOSWKBWriter_destroy_r(context, writer);
    return wkb;
}

SurfaceIndex::SurfaceIndex(const Surface& surface) : bounds_(boundsOf(surface)) {
    std::vector<Side> sides;
    double rise = 0;
    for (const auto& ring : surface | std::views::join) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point a = ring[i];
            const Point b = ring[(i + 1) % ring.size()];
            if (a.y != b.y) {
                sides.push_back(a.y < b.y ? Side{.low = a, .high = b} : Side{.low = b, .high = a});
                rise += std::abs(a.y - b.y);
            }
        }
    }
    // So many that a side lies in five on average, however jagged the rings are.
    bandCount_ +=
        rise > 0 ? static_cast<std::size_t>(4 * bounds_.size().y / rise * sides.size()) : 0;
    bands_ = Ragged<Side>::gather(bandCount_, [&](const auto& add) {
        for (const Side& side : sides) {
            for (std::size_t band = bandOf(side.low.y); band <= bandOf(side.high.y); ++band) {
                add(band, side);
            }
        }
    });
}

std::size_t SurfaceIndex::bandOf(double y) const {
    const double share = (y - bounds_.low.y) / bounds_.size().y;
    return share < 1 ? static_cast<std::size_t>(share * (bandCount_ - 1)) : bandCount_ - 1;
}

bool SurfaceIndex::contains(Point point) const {
    if (!bounds_.contains(point)) {
        return false;
    }
    bool inside = false;
    for (const auto& [low, high] : bands_[bandOf(point.y)]) {
        const bool crosses =
            low.y <= point.y && point.y < high.y && cross(high - low, point - low) > 0;
        inside = inside != crosses;
    }
    return inside;
}

} // namespace juxta
