#include "core/regions/region_file.h"

#include "core/base/text.h"
#include "core/images/mosaic.h"
#include "core/io/geojson_features.h"
#include "core/io/output_file.h"
#include "core/spatial/polygon.h"

#include <format>
#include <ranges>

namespace juxta {
namespace {

using namespace geojson;

constexpr const char* unitsMember = "juxta_units";
/// More than this are cells, and were not meant as regions.
constexpr std::size_t mostRegions = 1000;
/// Keeps areas and cross products finite.
constexpr double farthest = 1e15;

Polygon polygonOf(const Json& rings) {
    Polygon polygon;
    polygon.reserve(rings.size());
    for (const Json& vertices : rings) {
        std::vector<Point>& ring = polygon.emplace_back();
        std::ranges::transform(vertices, std::back_inserter(ring), pointOf);
        if (!ring.empty() && ring.front() == ring.back()) {
            ring.pop_back();
        }
    }
    return polygon;
}

Surface surfaceOf(const Json& geometry) {
    Surface surface;
    for (const Json* part : featuresOf(geometry)) {
        const Json& coordinates = member(*part, "coordinates");
        if (member(*part, "type") == "Polygon") {
            surface.push_back(polygonOf(coordinates));
        } else if (member(*part, "type") == "MultiPolygon") {
            std::ranges::transform(coordinates, std::back_inserter(surface), polygonOf);
        }
    }
    return surface;
}

std::string nameOf(const Json& feature) {
    const Json& properties = member(feature, "properties");
    const Json& kind = member(properties, "classification");
    for (const Json* name : {&member(properties, "name"), &member(kind, "name"), &kind}) {
        if (name->is_string() && !name->get_ref<const std::string&>().empty()) {
            return name->get<std::string>();
        }
    }
    return {};
}

void addFeature(RegionFile& file, const Json& feature, std::size_t position) {
    const std::string name = nameOf(feature);
    const std::string place =
        name.empty() ? std::format("shape {}", position + 1) : std::format("\"{}\"", name);
    const Surface given = surfaceOf(*geometryOf(&feature));
    if (const Box bounds = boundsOf(given);
        std::max({-bounds.low.x, -bounds.low.y, bounds.high.x, bounds.high.y}) > farthest) {
        throw InputError(file.path, place, "has a coordinate beyond any tissue. Export it again.");
    }
    const Surface surface = mended(given);
    if (surface.empty()) {
        file.notices.push_back(std::format("Passed over {}, which encloses no area.", place));
        return;
    }
    addRegion(file.regions, {.name = name, .surface = surface});
    const std::string& taken = file.regions.back().name;
    if (!name.empty() && taken != name) {
        file.notices.push_back(std::format("Another {} is named \"{}\".", place, taken));
    }
    if (surface != given) {
        file.notices.push_back(std::format("The outline of \"{}\" crosses itself or has flat "
                                           "parts. All that it encloses is taken.",
                                           taken));
    }
}

Regions mapped(Regions regions, const Affine& map) {
    for (Region& region : regions) {
        for (Point& vertex : region.surface | std::views::join | std::views::join) {
            vertex = map(vertex);
        }
    }
    return regions;
}

} // namespace

Affine unitsToTissue(const Dataset& dataset, const std::string& units,
                     const std::filesystem::path& file, std::string_view flag) {
    if (units == tissueUnits) {
        return {};
    }
    std::string images;
    for (const Mosaic& image : mosaicsOf(dataset.images)) {
        if (image.front().name == units) {
            return mosaicToTissue(image);
        }
        images += std::format(" \"{}\" for that image's pixels,", image.front().name);
    }
    if (const double length = parseNumber(units).value_or(0); length > 1e-9 && length < 1e9) {
        return Affine::scaling(length);
    }
    throw InputError(
        file, "",
        std::format(
            "{} Give {} as \"{}\",{} or the length of one of its units.",
            units.empty()
                ? "comes from QuPath, which counts in the pixels of an image."
                : std::format("is said to be in \"{}\", which is no image of this data.", units),
            flag, tissueUnits, images));
}

RegionFile readRegions(const std::filesystem::path& file, const Job& job) try {
    const Json root = parse(file, job);
    std::vector<const Json*> features = featuresOf(root);
    const auto annotates = [](const Json* feature) { return isAnnotation(*feature); };
    RegionFile read{.path = file, .fromQuPath = std::ranges::any_of(features, annotates)};
    if (const Json& units = member(root, unitsMember); units.is_string()) {
        read.units = units.get<std::string>();
    }
    if (const std::size_t others =
            read.fromQuPath ? std::erase_if(features, std::not_fn(annotates)) : 0;
        others > 0) {
        read.notices.push_back(
            std::format("Passed over {} beside the annotations.", counted(others, "object")));
    }
    if (features.size() > mostRegions) {
        throw InputError(file, "",
                         std::format("holds {}, and there can be {} regions. Export only the "
                                     "annotations.",
                                     counted(features.size(), "shape"), withCommas(mostRegions)));
    }
    for (std::size_t position = 0; position < features.size(); ++position) {
        job.throwIfCancelled();
        addFeature(read, *features[position], position);
    }
    if (read.regions.empty()) {
        throw InputError(file, "",
                         "holds no polygon with an area. Choose a GeoJSON file of regions or "
                         "annotations.");
    }
    return read;
} catch (const Json::exception& failure) {
    throw unreadable(file, failure);
}

RegionFile placedOn(const Dataset& dataset, RegionFile file, const std::string& units) {
    if (!units.empty()) {
        file.units = units;
    } else if (file.units.empty() && !file.needsUnits(dataset)) {
        file.units = tissueUnits;
        file.notices.push_back(
            std::format("{} states no unit, and is taken to be in the tissue's {}.",
                        file.path.filename().string(), dataset.lengthUnit()));
    }
    file.regions = mapped(std::move(file.regions), unitsToTissue(dataset, file.units, file.path));
    file.units = tissueUnits;
    return file;
}

void writeRegions(const std::filesystem::path& file, const Regions& regions, const Dataset& dataset,
                  const std::string& units) {
    refuseToOverwrite(file, dataset.sources);
    Json features = Json::array();
    for (const Region& region : mapped(regions, unitsToTissue(dataset, units, file).inverse())) {
        features.push_back({{"type", "Feature"},
                            {"geometry", geometryFor(region.surface)},
                            {"properties", {{"objectType", "annotation"}, {"name", region.name}}}});
    }
    const Json root = {{"type", "FeatureCollection"}, {unitsMember, units}, {"features", features}};
    writeTextFile(file, textOf(root) + "\n");
}

} // namespace juxta
