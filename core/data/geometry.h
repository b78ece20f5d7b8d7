#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace juxta {

struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

inline double squaredDistance(Point a, Point b) {
    return dot(a - b, a - b);
}

inline double distance(Point a, Point b) {
    return std::sqrt(squaredDistance(a, b));
}

inline Point direction(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

/// Maps a point to `origin + xAxis * x + yAxis * y`.
struct Affine {
    Point xAxis{1, 0};
    Point yAxis{0, 1};
    Point origin;

    static Affine scaling(double factor) { return {.xAxis = {factor, 0}, .yAxis = {0, factor}}; }
    Point operator()(Point point) const { return origin + xAxis * point.x + yAxis * point.y; }
    /// This map, and after it `next`.
    [[nodiscard]] Affine then(const Affine& next) const {
        return {.xAxis = next(xAxis) - next.origin,
                .yAxis = next(yAxis) - next.origin,
                .origin = next(origin)};
    }
    [[nodiscard]] Affine inverse() const {
        const double factor = 1 / cross(xAxis, yAxis);
        Affine back{.xAxis = Point{yAxis.y, -xAxis.y} * factor,
                    .yAxis = Point{-yAxis.x, xAxis.x} * factor};
        back.origin = back(origin) * -1;
        return back;
    }
};

/// An axis-parallel rectangle, empty until it includes a point.
struct Box {
    static constexpr double infinity = std::numeric_limits<double>::infinity();
    Point low{infinity, infinity};
    Point high{-infinity, -infinity};

    void include(Point point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] bool contains(Point point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }
    [[nodiscard]] bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    [[nodiscard]] Point size() const { return high - low; }
    [[nodiscard]] Point centre() const { return (low + high) * 0.5; }
    [[nodiscard]] Box grown(double margin) const {
        return {.low = low - Point{margin, margin}, .high = high + Point{margin, margin}};
    }
};

} // namespace juxta
