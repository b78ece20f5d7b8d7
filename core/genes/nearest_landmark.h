#pragma once

#include "core/base/job.h"
#include "core/data/matrix.h"

#include <cstdint>

namespace juxta {

/// For each row of `points`, the position in `landmarks` of the nearest of those rows. A landmark
/// gets itself. The points should be centred, which keeps rounding small.
std::vector<std::uint32_t>
nearestLandmarks(const Matrix& points, std::span<const std::uint32_t> landmarks, const Job& job);

} // namespace juxta
