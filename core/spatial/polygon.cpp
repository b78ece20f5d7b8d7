#include "core/spatial/polygon.h"

#include "core/spatial/geos_support.h"

namespace juxta {

Moments momentsOf(Ring ring) {
    const Point origin = ring.front();
    double area = 0;
    Point first;
    Covariance second;
    for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
        const Point a = ring[i] - origin;
        const Point b = ring[i + 1] - origin;
        const double triangle = cross(a, b) / 2;
        area += triangle;
        first = first + (a + b) * (triangle / 3);
        second = second +
                 (Covariance::of(a) + Covariance::of(b) + Covariance::of(a + b)) * (triangle / 12);
    }
    if (area == 0) {
        return {.centre = origin};
    }
    const Point mean = first * (1 / area);
    return {.area = std::abs(area),
            .centre = origin + mean,
            .spread = second * (1 / area) + Covariance::of(mean) * -1};
}

double signedDistance(Ring ring, Point point) {
    double nearest = Box::infinity;
    bool inside = false;
    Point a = ring.back() - point;
    for (const Point vertex : ring) {
        const Point b = vertex - point;
        const Point side = b - a;
        const double along = std::clamp(-dot(a, side) / (dot(side, side) + 1e-30), 0.0, 1.0);
        const Point foot = a + side * along;
        nearest = std::min(nearest, dot(foot, foot));
        const bool crosses = (a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (side.y > 0);
        inside = inside != crosses;
        a = b;
    }
    return inside ? -std::sqrt(nearest) : std::sqrt(nearest);
}

std::array<float, 4> boundaryFeatures(Ring ring) {
    const double area = momentsOf(ring).area;
    if (area == 0) {
        return {};
    }
    GEOSContextHandle_t geos = geos::context();
    const auto areaOf = [&](GEOSGeometry* made) {
        const geos::Geometry geometry(made);
        double measured = 0;
        return geometry && GEOSArea_r(geos, made, &measured) == 1 ? std::max(measured, 1e-9) : 1e-9;
    };

    const geos::Geometry line = geos::lineThrough(ring);
    double radius = 0;
    const geos::Geometry circle(GEOSMinimumBoundingCircle_r(geos, line.get(), &radius, nullptr));
    return {static_cast<float>(area),
            static_cast<float>(areaOf(GEOSConvexHull_r(geos, line.get())) / area),
            static_cast<float>(areaOf(GEOSMinimumRotatedRectangle_r(geos, line.get())) /
                               areaOf(GEOSEnvelope_r(geos, line.get()))),
            static_cast<float>(area / std::max(radius * radius, 1e-9))};
}

} // namespace juxta
