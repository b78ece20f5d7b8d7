#pragma once

#include <cmath>
#include <format>

namespace juxta {

/// An estimate, made before a step starts.
struct Cost {
    double seconds = 0;
    double bytes = 0; ///< At the peak, with the data set

    /// "12 s and 0.4 GiB of memory"
    [[nodiscard]] std::string text() const {
        const std::string time = seconds < 100 ? std::format("{:.0f} s", std::ceil(seconds))
                                               : std::format("{:.0f} min", seconds / 60);
        return std::format("{} and {:.1f} GiB of memory", time, bytes / (1 << 30));
    }
};

} // namespace juxta
