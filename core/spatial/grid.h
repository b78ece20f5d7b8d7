#pragma once

#include "core/data/geometry.h"

#include <cstdint>

namespace juxta {

/// Endless squares, each with a key, so that only those in use need memory.
struct Grid {
    double width = 1;
    Point origin;

    [[nodiscard]] std::uint64_t keyAt(Point point) const {
        return (indexOf(point.y - origin.y) << 32) + indexOf(point.x - origin.x);
    }
    [[nodiscard]] Box boxOf(std::uint64_t key) const {
        const Point low = origin + Point{(key & 0xffffffff) - middle, (key >> 32) - middle} * width;
        return {.low = low, .high = low + Point{width, width}};
    }

    template <typename Visit>
    void forEachIn(const Box& box, const Visit& visit) const {
        const std::uint64_t low = keyAt(box.low);
        const std::uint64_t high = keyAt(box.high);
        for (std::uint64_t row = low >> 32; row <= high >> 32; ++row) {
            for (std::uint64_t column = low & 0xffffffff; column <= (high & 0xffffffff); ++column) {
                visit((row << 32) + column);
            }
        }
    }

private:
    static constexpr double middle = 1 << 30;

    [[nodiscard]] std::uint64_t indexOf(double offset) const {
        return static_cast<std::int64_t>(std::clamp(offset / width + middle, 0.0, 2 * middle));
    }
};

} // namespace juxta
