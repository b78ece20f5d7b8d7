#include "core/io/geojson_features.h"

#include "core/base/memory.h"

#include <format>
#include <fstream>

namespace juxta::geojson {
namespace {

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

} // namespace

Json parse(const std::filesystem::path& file, const Job& job) {
    if (!std::filesystem::is_regular_file(file)) {
        throw InputError(file, "", "there is no such file. Check the name and the folder.");
    }
    requireMemory(8.0 * std::filesystem::file_size(file), "Reading " + file.filename().string(),
                  "Export the outlines without measurements.");
    ReportingFile bytes(file, job);
    return Json::parse(std::istream(&bytes));
}

InputError unreadable(const std::filesystem::path& file, const Json::exception& failure) {
    return {file, "",
            std::format(
                "cannot be read as GeoJSON ({}). Check that it is complete, or export it again.",
                failure.what())};
}

const Json& member(const Json& object, const char* name) {
    static const Json none;
    return object.is_object() && object.contains(name) ? object[name] : none;
}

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

bool isAnnotation(const Json& feature) {
    const Json& properties = member(feature, "properties");
    return member(properties, "objectType") == "annotation" ||
           member(properties, "object_type") == "annotation" ||
           member(feature, "id") == "PathAnnotationObject";
}

const Json* geometryOf(const Json* feature) {
    return feature->contains("geometry") ? &(*feature)["geometry"] : feature;
}

Point pointOf(const Json& pair) {
    return {pair.at(0).get<double>(), pair.at(1).get<double>()};
}

Json geometryFor(const Surface& surface) {
    Json polygons = Json::array();
    for (const Polygon& polygon : surface) {
        Json& rings = polygons.emplace_back(Json::array());
        for (const std::vector<Point>& ring : polygon) {
            Json& vertices = rings.emplace_back(Json::array());
            for (std::size_t i = 0; i <= ring.size(); ++i) {
                vertices.push_back({ring[i % ring.size()].x, ring[i % ring.size()].y});
            }
        }
    }
    const bool single = surface.size() == 1;
    return {{"type", single ? "Polygon" : "MultiPolygon"},
            {"coordinates", single ? polygons.front() : polygons}};
}

std::string textOf(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace juxta::geojson
