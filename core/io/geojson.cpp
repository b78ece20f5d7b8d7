#include "core/io/geojson.h"

#include "core/base/text.h"
#include "core/io/geojson_features.h"
#include "core/spatial/rings.h"

#include <format>

namespace juxta {
namespace {

using namespace geojson;

std::vector<Point> ringOf(const Json& geometry) {
    const Json& type = member(geometry, "type");
    const Json& coordinates = member(geometry, "coordinates");
    std::vector<Point> largest;
    const auto consider = [&](const Json& polygon) {
        std::vector<Point> ring;
        if (!polygon.empty()) {
            std::ranges::transform(polygon.at(0), std::back_inserter(ring), pointOf);
        }
        keepLarger(largest, std::move(ring));
    };
    if (type == "Point") {
        largest = {pointOf(coordinates)};
    } else if (type == "Polygon") {
        consider(coordinates);
    } else if (type == "MultiPolygon") {
        std::ranges::for_each(coordinates, consider);
    }
    return largest;
}

std::string idOf(const Json& feature, std::size_t position) {
    const Json& properties = member(feature, "properties");
    for (const Json* id : {&member(properties, "cell_id"), &member(properties, "cell"),
                           &member(feature, "cell"), &member(feature, "id")}) {
        std::string text = id->is_string() ? id->get<std::string>() : "";
        // Old QuPath puts the name of a class there.
        if (!text.empty() && !(text.starts_with("Path") && text.ends_with("Object"))) {
            return text;
        }
        if (id->is_number()) {
            return id->dump();
        }
    }
    return std::to_string(position + 1);
}

} // namespace

Outlines readGeoJson(const std::filesystem::path& file, OutlinesOf what, ImportSummary& summary,
                     const Job& job) try {
    const Json root = parse(file, job);
    std::vector<const Json*> features = featuresOf(root);
    const auto annotates = [](const Json* feature) { return isAnnotation(*feature); };
    if (!std::ranges::all_of(features, annotates)) {
        if (const std::size_t drawn = std::erase_if(features, annotates); drawn > 0) {
            summary.notices.push_back(std::format(
                "Passed over {} of {}.", counted(drawn, "annotation"), file.filename().string()));
        }
    }
    OutlinesBuilder builder;
    for (std::size_t position = 0; position < features.size(); ++position) {
        job.throwIfCancelled();
        const Json& feature = *features[position];
        const Json* geometry = geometryOf(&feature);
        if (what == OutlinesOf::Nuclei && feature.contains("nucleusGeometry")) {
            geometry = &feature["nucleusGeometry"];
        }
        builder.add(idOf(feature, position), ringOf(*geometry));
    }
    return builder.finish(file, summary);
} catch (const Json::exception& failure) {
    throw unreadable(file, failure);
}

} // namespace juxta
