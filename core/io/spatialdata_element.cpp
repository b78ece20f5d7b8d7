#include "core/io/spatialdata_element.h"

#include <format>
#include <nlohmann/json.hpp>

namespace juxta {
namespace {

using Json = nlohmann::json;
using Axes = std::vector<std::string>;

// spatialdata-io keeps Xenium's micrometres, and maps them to the instrument's pixels.
constexpr double xeniumPixel = 0.2125;

Axes axesOf(const Json& transformation, const char* side, const Axes& otherwise) {
    const Json system = transformation.value(side, Json());
    if (!system.contains("axes")) {
        return otherwise;
    }
    Axes axes;
    std::ranges::transform(
        system.at("axes"), std::back_inserter(axes),
        [](const Json& axis) -> std::string { return axis.is_string() ? axis : axis.at("name"); });
    return axes;
}

/// The entries for x and y of a list with one for each axis.
Point planar(const Json& list, const Axes& axes) {
    const auto along = [&](const char* axis) {
        return list.at(std::ranges::find(axes, axis) - axes.begin()).get<double>();
    };
    return {along("x"), along("y")};
}

/// Within the plane z = 0. Nothing for a kind that is not known.
std::optional<Affine> affineOf(const Json& transformation, const Axes& axes) {
    const Axes input = axesOf(transformation, "input", axes);
    const Axes output = axesOf(transformation, "output", input);
    const std::string type = transformation.at("type");
    if (type == "identity") {
        return Affine();
    }
    if (type == "scale") {
        const Point scale = planar(transformation.at("scale"), input);
        return Affine{.xAxis = {scale.x, 0}, .yAxis = {0, scale.y}};
    }
    if (type == "translation") {
        return Affine{.origin = planar(transformation.at("translation"), input)};
    }
    if (type == "affine") {
        const auto rowOf = [&](const char* axis) {
            return transformation.at("affine").at(std::ranges::find(output, axis) - output.begin());
        };
        const Point x = planar(rowOf("x"), input);
        const Point y = planar(rowOf("y"), input);
        return Affine{.xAxis = {x.x, y.x},
                      .yAxis = {x.y, y.y},
                      .origin = {rowOf("x").at(input.size()).get<double>(),
                                 rowOf("y").at(input.size()).get<double>()}};
    }
    if (type != "sequence") {
        return std::nullopt;
    }
    Affine whole;
    for (const Json& step : transformation.at("transformations")) {
        const auto next = affineOf(step, input);
        if (!next) {
            return std::nullopt;
        }
        whole = whole.then(*next);
    }
    return whole;
}

std::string textAt(const Json& object, const char* pointer, const char* otherwise = "") {
    const Json::json_pointer place(pointer);
    return object.contains(place) && object.at(place).is_string()
               ? object.at(place).get<std::string>()
               : otherwise;
}

void describe(SpatialElement& element, const Json& attributes) {
    element.geneColumn = textAt(attributes, "/spatialdata_attrs/feature_key");
    element.cellColumn = textAt(attributes, "/spatialdata_attrs/instance_key");
    if (!attributes.contains("coordinateTransformations")) {
        element.toSystem["global"] = {};
        return;
    }
    for (const Json& transformation : attributes.at("coordinateTransformations")) {
        const auto map = affineOf(transformation, attributes.value("axes", Axes{"x", "y"}));
        if (!map || !std::isnormal(cross(map->xAxis, map->yAxis))) {
            continue;
        }
        element.toSystem[textAt(transformation, "/output/name", "global")] = *map;
        element.inMicrometres |= textAt(transformation, "/input/axes/0/unit") == "micrometer" ||
                                 distance(map->xAxis * xeniumPixel, {1, 0}) < 1e-6;
    }
}

/// Labels are an OME-NGFF pyramid, whose transformations start from its full resolution.
bool describeLabels(SpatialElement& element, const Json& attributes) {
    const Json pyramids = attributes.value("ome", attributes).value("multiscales", Json());
    if (pyramids.empty() || pyramids.at(0).at("axes").size() != 2) {
        return false;
    }
    Json pyramid = pyramids.at(0);
    element.pixels = element.path + "/" + textAt(pyramid, "/datasets/0/path");
    pyramid["axes"] = Axes{"y", "x"};
    describe(element, pyramid);
    return true;
}

} // namespace

std::vector<SpatialElement> SpatialElement::all(const ZarrStore& store, const std::string& kind) {
    std::vector<SpatialElement> elements;
    for (const std::string& name : store.members(kind)) {
        SpatialElement element{.name = name, .path = std::format("{}/{}", kind, name)};
        try {
            if (kind != "labels") {
                describe(element, store.attributes(element.path));
            } else if (!describeLabels(element, store.attributes(element.path))) {
                continue;
            }
        } catch (const Json::exception&) {
            throw store.damage(element.path, "has an invalid transformation");
        }
        elements.push_back(std::move(element));
    }
    return elements;
}

std::optional<Affine> SpatialElement::into(const SpatialElement& other) const {
    if (path == other.path) {
        return Affine();
    }
    std::optional<Affine> found;
    for (const auto& [system, map] : toSystem) {
        const auto shared = other.toSystem.find(system);
        if (shared != other.toSystem.end() && (!found || system == "global")) {
            found = map.then(shared->second.inverse());
        }
    }
    return found;
}

} // namespace juxta
