#pragma once

#include "core/regions/region.h"

namespace juxta::test {

inline std::vector<Point> cornersOf(const Box& box) {
    return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
}

inline Region rectangle(const std::string& name, const Box& box) {
    return {.name = name, .surface = {Polygon(1, cornersOf(box))}};
}

} // namespace juxta::test
