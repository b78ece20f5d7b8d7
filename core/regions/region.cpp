#include "core/regions/region.h"

#include <format>

namespace juxta {

const Region* regionNamed(const Regions& regions, std::string_view name) {
    const auto found = std::ranges::find(regions, name, &Region::name);
    return found == regions.end() ? nullptr : &*found;
}

void addRegion(Regions& regions, Region region) {
    const std::string wanted = region.name;
    for (int number = wanted.empty() ? 1 : 2;
         region.name.empty() || regionNamed(regions, region.name) != nullptr; ++number) {
        region.name = std::format("{} {}", wanted.empty() ? "Region" : wanted, number);
    }
    regions.push_back(std::move(region));
}

} // namespace juxta
