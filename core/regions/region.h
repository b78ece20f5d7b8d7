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

/// No two have the same name.
using Regions = std::vector<Region>;

/// Null if there is none.
const Region* regionNamed(const Regions& regions, std::string_view name);

/// A name that is taken gets a number, and none becomes "Region 1" or the next that is free.
void addRegion(Regions& regions, Region region);

} // namespace juxta
