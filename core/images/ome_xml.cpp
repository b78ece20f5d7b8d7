#include "core/images/ome_xml.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <pugixml.hpp>

namespace juxta {
namespace {

/// With or without a namespace prefix.
std::vector<pugi::xml_node> childrenOf(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent.children()) {
        const std::string_view full = child.name();
        if (full.substr(full.find(':') + 1) == name) {
            found.push_back(child);
        }
    }
    return found;
}

pugi::xml_node childOf(pugi::xml_node parent, std::string_view name) {
    const auto found = childrenOf(parent, name);
    return found.empty() ? pugi::xml_node() : found.front();
}

std::optional<double> pixelSizeOf(pugi::xml_node pixels) {
    // The micro sign and the Greek letter are both in use.
    static const std::map<std::string_view, double> units = {
        {"\u00b5m", 1}, {"\u03bcm", 1}, {"um", 1}, {"nm", 1e-3}, {"mm", 1e3}, {"cm", 1e4}};
    const auto unit = units.find(pixels.attribute("PhysicalSizeXUnit").as_string("um"));
    const auto size = parseNumber(pixels.attribute("PhysicalSizeX").value());
    if (unit == units.end() || !size || !std::isnormal(*size) || *size < 0) {
        return std::nullopt;
    }
    return *size * unit->second;
}

/// Where each stain has its own file, every file describes them all.
std::optional<int> onlyStainHere(pugi::xml_node root, pugi::xml_node pixels,
                                 const std::string& fileName) {
    std::optional<int> here;
    bool elsewhere = false;
    const std::string_view ownId = root.attribute("UUID").value();
    for (const pugi::xml_node planes : childrenOf(pixels, "TiffData")) {
        const pugi::xml_node id = childOf(planes, "UUID");
        if (id.empty() || (ownId.empty() ? id.attribute("FileName").value() == fileName
                                         : id.child_value() == ownId)) {
            here = here.value_or(planes.attribute("FirstC").as_int());
        } else {
            elsewhere = true;
        }
    }
    return elsewhere ? here : std::nullopt;
}

} // namespace

bool isDapi(const std::string& stain) {
    return lowerCase(stain).find("dapi") != std::string::npos;
}

std::optional<OmeDescription> readOmeXml(const char* text, const std::string& fileName) {
    pugi::xml_document document;
    document.load_string(text);
    const pugi::xml_node root = childOf(document, "OME");
    const pugi::xml_node pixels = childOf(childOf(root, "Image"), "Pixels");
    if (pixels.empty()) {
        return std::nullopt;
    }
    OmeDescription description{.micrometresPerPixel = pixelSizeOf(pixels)};
    auto& stains = description.stains;
    std::ranges::transform(childrenOf(pixels, "Channel"), std::back_inserter(stains),
                           [](pugi::xml_node node) { return node.attribute("Name").value(); });
    const auto count = static_cast<int>(stains.size());

    int stain = 0;
    if (const auto here = onlyStainHere(root, pixels, fileName)) {
        stain = *here;
    } else {
        const auto dapi = std::ranges::find_if(stains, isDapi);
        stain = dapi == stains.end() ? 0 : static_cast<int>(dapi - stains.begin());
        const int depth = std::clamp(pixels.attribute("SizeZ").as_int(), 1, 10'000);
        const std::string_view order = pixels.attribute("DimensionOrder").value();
        const auto pageOf = [&](int channel) {
            return order.find('Z') < order.find('C') ? channel * depth + depth / 2
                                                     : depth / 2 * std::max(count, 1) + channel;
        };
        description.page = pageOf(stain);
        for (int other = 0; other < count; ++other) {
            if (other != stain) {
                description.otherPages.try_emplace(
                    stains[other].empty() ? "Channel " + std::to_string(other + 1) : stains[other],
                    pageOf(other));
            }
        }
    }
    if (stain >= 0 && stain < count) {
        description.stain = stains[stain];
    }
    return description;
}

} // namespace juxta
