#include "core/spatial/simplify.h"

#include "core/spatial/rings.h"

namespace juxta {
namespace {

double squaredDistanceToSide(Point first, Point last, Point point) {
    const Point side = last - first;
    const double along = std::clamp(dot(point - first, side) / (dot(side, side) + 1e-30), 0.0, 1.0);
    return squaredDistance(first + side * along, point);
}

struct Simplifier {
    std::vector<Point> path; ///< The ring, and its first vertex again
    double tolerance;
    std::span<const Point> obstacles;
    std::vector<Point> kept;

    [[nodiscard]] bool sweepsNothing(std::size_t first, std::size_t last) const {
        const Ring swept = Ring(path).subspan(first, last - first + 1);
        const double clearance = 0.01 * tolerance;
        const Box bounds = boundsOf(swept).grown(clearance);
        const Point side = path[last] - path[first];
        const double widest = (tolerance + clearance) * distance(path[first], path[last]);
        const auto isSwept = [&](Point point) {
            return std::abs(cross(side, point - path[first])) <= widest && bounds.contains(point) &&
                   point != path[first] && point != path[last] &&
                   signedDistance(swept, point) < clearance;
        };
        return std::ranges::none_of(obstacles, isSwept) &&
               std::ranges::none_of(Ring(path).first(first), isSwept) &&
               std::ranges::none_of(Ring(path).subspan(last), isSwept);
    }

    /// Keeps `first`, and what is needed of the vertices before `last`.
    void keepBetween(std::size_t first, std::size_t last) {
        std::size_t farthest = first + 1;
        double farthestSquared = 0;
        for (std::size_t vertex = first + 1; vertex < last; ++vertex) {
            const double squared = squaredDistanceToSide(path[first], path[last], path[vertex]);
            farthest = squared > farthestSquared ? vertex : farthest;
            farthestSquared = std::max(farthestSquared, squared);
        }
        if (last == first + 1 ||
            (farthestSquared <= tolerance * tolerance && sweepsNothing(first, last))) {
            kept.push_back(path[first]);
        } else {
            keepBetween(first, farthest);
            keepBetween(farthest, last);
        }
    }
};

} // namespace

std::vector<Point> simplified(Ring ring, double tolerance, std::span<const Point> obstacles) {
    Simplifier simplifier{
        .path = {ring.begin(), ring.end()}, .tolerance = tolerance, .obstacles = obstacles};
    simplifier.path.push_back(ring.front());
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
        simplifier.keepBetween(ring.size() * quarter / 4, ring.size() * (quarter + 1) / 4);
    }
    return {simplifier.kept.begin(), simplifier.kept.end()}; // Without spare capacity
}

} // namespace juxta
