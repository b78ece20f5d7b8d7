#pragma once

#include "core/base/error.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <span>

namespace juxta {

/// Throws InputError if the last loss is no number, or the last few are far above the first.
inline void requireConvergence(std::span<const double> losses) {
    constexpr std::size_t epochs = 10;
    constexpr double rise = 3;
    if (!std::isfinite(losses.back()) ||
        (losses.size() > epochs &&
         std::ranges::min(losses.last(epochs)) > rise * std::abs(losses.front()))) {
        throw InputError(std::format("Training diverged: the loss went from {:.3g} to {:.3g} by "
                                     "epoch {}. Lower the learning rate.",
                                     losses.front(), losses.back(), losses.size()));
    }
}

} // namespace juxta
