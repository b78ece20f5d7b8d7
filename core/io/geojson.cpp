#include "core/io/geojson.h"

#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/spatial/rings.h"

#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

namespace juxta {
namespace {

using Json = nlohmann::json;

/// Reports progress as its bytes are taken, which also lets a parser be cancelled.
class ReportingFile : public std::filebuf {
public:
    ReportingFile(const std::filesystem::path& file, const Job& job)
        : stage_("Reading " + file.filename().string()), size_(std::filesystem::file_size(file)),
          job_(&job) {
        open(file, std::ios::in | std::ios::binary);
    }

protected:
    int_type underflow() override {
        constexpr std::size_t buffersPerReport = 32;
        if (buffers_++ % buffersPerReport == 0) {
            job_->report(stage_, taken_, size_);
        }
        const int_type next = std::filebuf::underflow();
        taken_ += egptr() - gptr();
        return next;
    }

private:
    std::string stage_;
    std::size_t size_;
    const Job* job_;
    std::size_t buffers_ = 0;
    std::size_t taken_ = 0;
};

/// Null when absent.
const Json& member(const Json& object, const char* name) {
    static const Json none;
    return object.is_object() && object.contains(name) ? object[name] : none;
}

std::vector<Point> ringOf(const Json& geometry) {
    const Json& type = member(geometry, "type");
    const Json& coordinates = member(geometry, "coordinates");
    const auto pointOf = [](const Json& pair) {
        return Point{pair.at(0).get<double>(), pair.at(1).get<double>()};
    };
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

bool isAnnotation(const Json& feature) {
    const Json& properties = member(feature, "properties");
    return member(properties, "objectType") == "annotation" ||
           member(properties, "object_type") == "annotation" ||
           member(feature, "id") == "PathAnnotationObject";
}

/// The features of a collection or an array, or the single one that the root is.
std::vector<const Json*> featuresOf(const Json& root) {
    for (const Json* list : {&root, &member(root, "features"), &member(root, "geometries")}) {
        if (list->is_array()) {
            std::vector<const Json*> features;
            std::ranges::transform(*list, std::back_inserter(features),
                                   [](const Json& feature) { return &feature; });
            return features;
        }
    }
    return {&root};
}

} // namespace

Outlines readGeoJson(const std::filesystem::path& file, OutlinesOf what, ImportSummary& summary,
                     const Job& job) try {
    if (!std::filesystem::is_regular_file(file)) {
        throw InputError(file, "", "there is no such file. Check the name and the folder.");
    }
    requireMemory(8.0 * std::filesystem::file_size(file), "Reading " + file.filename().string(),
                  "Export the outlines without measurements.");
    ReportingFile bytes(file, job);
    const Json root = Json::parse(std::istream(&bytes));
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
        const Json* geometry = feature.contains("geometry") ? &feature["geometry"] : &feature;
        if (what == OutlinesOf::Nuclei && feature.contains("nucleusGeometry")) {
            geometry = &feature["nucleusGeometry"];
        }
        builder.add(idOf(feature, position), ringOf(*geometry));
    }
    return builder.finish(file, summary);
} catch (const Json::exception& failure) {
    throw InputError(
        file, "",
        std::format(
            "cannot be read as GeoJSON ({}). Check that it is complete, or export it again.",
            failure.what()));
}

} // namespace juxta
