#pragma once

#include "core/data/geometry.h"

#include <string>
#include <vector>

namespace juxta {

/// A named part of the tissue, in its coordinates.
struct Region {
    std::string name;
    std::vector<Point> outline; ///< Without the first vertex repeated

    bool operator==(const Region&) const = default;
};

using Regions = std::vector<Region>;

} // namespace juxta
