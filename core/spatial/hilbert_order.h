#pragma once

#include "core/base/job.h"

#include <cstdint>
#include <span>
#include <vector>

namespace juxta {

/// The points' indices along a Hilbert curve. Any run of this order is a compact patch, so equal
/// runs make balanced tiles however the points are spread.
std::vector<std::uint32_t> hilbertOrder(std::span<const float> x, std::span<const float> y,
                                        const Job& job);

} // namespace juxta
