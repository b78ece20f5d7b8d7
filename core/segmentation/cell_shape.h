#pragma once

#include "core/spatial/polygon.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace juxta {

constexpr std::size_t directionCount = 64;
using ByDirection = std::array<float, directionCount>;

/// Directions are spaced evenly around a diamond rather than a circle, which needs no arc tangent.
inline std::uint8_t directionOf(float x, float y) {
    const float rise = y / (std::abs(x) + std::abs(y) + 1e-9F);
    return static_cast<int>((x < 0 ? 3 - rise : 1 + rise) * (directionCount / 4.0F)) %
           directionCount;
}
Point unitVector(std::size_t direction);

/// The logarithm of a cell's radius is a Fourier series in the direction. Its orders stand for
/// size, offset from the nucleus, elongation and lobes.
constexpr std::size_t orderCount = 4;
constexpr std::size_t termCount = 2 * orderCount - 1;

/// How a slide's cells are shaped, given their nuclei.
struct ShapePrior {
    /// On a constant, the nucleus's size, its elongation, and the side from which it is crowded.
    std::array<double, 4> weights{0, 0.05, 0.05, -0.05};
    std::array<double, orderCount> variances{0.02, 0.02, 0.02, 0.005};

    /// The same for a cell whose nucleus is not seen.
    double bareLogRadius = 0;
    std::array<double, orderCount> bareVariances{0.03, 0.05, 0.02, 0.005};
};

/// What is known of a nucleus that may foretell its cell's shape.
struct ShapeHints {
    double baseLogRadius = 0;
    double size = 0;
    Point elongation;
    Point crowding;
};

/// A normal distribution over the shapes of one cell.
class CellShape {
public:
    /// Without hints, of a cell whose nucleus is not seen.
    CellShape(const std::optional<ShapeHints>& hints, const ShapePrior& prior);

    ByDirection logRadius{};
    ByDirection variance{};

    /// Takes the slope and the curvature of the log likelihood at the present logRadius.
    void observe(const ByDirection& slope, const ByDirection& curvature);
    /// Moves towards the likeliest shape under the prior and what was last observed.
    void update(const ShapePrior& prior);
    /// Drops the offset, and returns how far the centre must move to make up for it.
    Point recentre();

    /// Empirical Bayes: the prior that best explains what these cells have observed.
    friend ShapePrior learnShapePrior(std::span<const CellShape> cells, const ShapePrior& before);

private:
    struct Algebra;
    std::optional<ShapeHints> hints_;
    std::array<double, termCount> terms_{};
    // The likelihood in canonical form.
    std::array<double, termCount> pull_{};
    std::array<double, termCount * termCount> information_{};
};

ShapePrior learnShapePrior(std::span<const CellShape> cells, const ShapePrior& before);

} // namespace juxta
