#pragma once

#include "core/spatial/surface.h"

#include <string>
#include <vector>

namespace juxta {

/// A named part of the tissue, in its coordinates.
struct Region {
    std::string name;
    Surface surface;

    bool operator==(const Region&) const = default;
};

using Regions = std::vector<Region>;

} // namespace juxta
