#pragma once

#include "core/data/geometry.h"

#include <array>
#include <span>

namespace juxta {

/// Vertices in order, without the first repeated.
using Ring = std::span<const Point>;

/// A symmetric 2 x 2 matrix.
struct Covariance {
    double xx = 0;
    double xy = 0;
    double yy = 0;

    static Covariance of(Point offset) {
        return {.xx = offset.x * offset.x, .xy = offset.x * offset.y, .yy = offset.y * offset.y};
    }
    static Covariance round(double variance) { return {.xx = variance, .yy = variance}; }
    [[nodiscard]] double determinant() const { return xx * yy - xy * xy; }
    [[nodiscard]] Covariance inverse() const {
        return Covariance{.xx = yy, .xy = -xy, .yy = xx} * (1 / determinant());
    }
    [[nodiscard]] double quadraticForm(Point v) const {
        return xx * v.x * v.x + 2 * xy * v.x * v.y + yy * v.y * v.y;
    }
    Covariance operator+(Covariance other) const {
        return {.xx = xx + other.xx, .xy = xy + other.xy, .yy = yy + other.yy};
    }
    Covariance operator*(double factor) const {
        return {.xx = xx * factor, .xy = xy * factor, .yy = yy * factor};
    }
};

/// Of the surface that a ring encloses. Only the area is meaningful when it is zero.
struct Moments {
    double area = 0;
    Point centre;
    Covariance spread;
};

Moments momentsOf(Ring ring);

/// The distance to the outline: negative inside it, by the even-odd rule.
double signedDistance(Ring ring, Point point);

/// Segger's boundary features: area, convexity, elongation and circularity.
std::array<float, 4> boundaryFeatures(Ring ring);

} // namespace juxta
