#include "core/genes/nearest_landmark.h"

#include "core/base/parallel.h"
#include "core/learn/cpu_kernels.h"
#include "core/learn/vectorise.h"

#include <algorithm>
#include <cmath>

namespace juxta {
namespace {

constexpr std::size_t vectorWidth = 16;
constexpr std::size_t pointsAtOnce = 16;

/// In two passes, because a loop that keeps a value and its position is not vectorised.
JUXTA_VECTORISED std::uint32_t positionOfLargest(std::span<const float> values) {
    const auto count = static_cast<std::int32_t>(values.size());
    float largest = -INFINITY;
#pragma omp simd reduction(max : largest)
    for (std::int32_t i = 0; i < count; ++i) {
        largest = values[i] > largest ? values[i] : largest;
    }
    std::int32_t first = count - 1;
#pragma omp simd reduction(min : first)
    for (std::int32_t i = 0; i < count; ++i) {
        const std::int32_t position = values[i] < largest ? count : i;
        first = position < first ? position : first;
    }
    return first;
}

} // namespace

std::vector<std::uint32_t>
nearestLandmarks(const Matrix& points, std::span<const std::uint32_t> landmarks, const Job& job) {
    // The landmark l that is nearest to p has the largest p.l - l.l / 2. In 20 dimensions this
    // product with every landmark is both exact and quick.
    Matrix byAxis(points.columns, (landmarks.size() + vectorWidth - 1) / vectorWidth * vectorWidth);
    std::vector<float> offsets(byAxis.columns);
    for (std::size_t i = 0; i < landmarks.size(); ++i) {
        const auto landmark = points[landmarks[i]];
        offsets[i] = -dot(landmark, landmark) / 2;
        for (std::size_t axis = 0; axis < points.columns; ++axis) {
            byAxis[axis][i] = landmark[axis];
        }
    }
    std::vector<std::uint32_t> nearest(points.rows);
    parallelRanges(points.rows, 256 * pointsAtOnce, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        Matrix closeness(pointsAtOnce, byAxis.columns);
        for (std::size_t first = begin; first < end; first += pointsAtOnce) {
            const std::size_t rows = std::min(pointsAtOnce, end - first);
            cpu::multiply({.rows = rows,
                           .inner = points.columns,
                           .columns = byAxis.columns,
                           .left = points[first].data(),
                           .leftRowStep = points.columns,
                           .leftInnerStep = 1,
                           .right = byAxis.values.data(),
                           .start = offsets.data(),
                           .startRowStep = 0,
                           .out = closeness.values.data()});
            for (std::size_t row = 0; row < rows; ++row) {
                nearest[first + row] = positionOfLargest(closeness[row].first(landmarks.size()));
            }
        }
    });
    for (std::uint32_t i = 0; i < landmarks.size(); ++i) {
        nearest[landmarks[i]] = i;
    }
    return nearest;
}

} // namespace juxta
