// The two ways in which SpatialData has stored shapes.
#include "core/io/arrow_support.h"
#include "core/io/shape_table.h"
#include "core/io/spatialdata_element.h"
#include "core/spatial/rings.h"

#include <arrow/util/key_value_metadata.h>
#include <format>
#include <nlohmann/json.hpp>
#include <parquet/exception.h>
#include <parquet/file_reader.h>
#include <parquet/metadata.h>

namespace juxta {
namespace {

using Json = nlohmann::json;

/// Tables refer to shapes by the index that pandas stored: a column of any name, or a range.
std::vector<std::string> pandasIndex(const Table& table) {
    std::int64_t start = 0;
    std::int64_t step = 1;
    try {
        const auto notes = parquet::ParquetFileReader::OpenFile(table.file().string())
                               ->metadata()
                               ->key_value_metadata();
        const Json levels = Json::parse(notes ? notes->Get("pandas").ValueOr("{}") : "{}")
                                .value("index_columns", Json());
        const Json index = levels.empty() ? Json() : levels.at(0);
        const auto& names = table.columnNames();
        if (index.is_string()) {
            const auto column = std::ranges::find(names, index.get<std::string>());
            if (column != names.end()) {
                return table.labels(column - names.begin()).texts();
            }
        }
        if (index.is_object()) {
            start = index.at("start").get<std::int32_t>();
            step = index.at("step").get<std::int32_t>();
        } else if (const auto column = table.find({"cellid", "cell"})) {
            return table.labels(*column).texts();
        }
    } catch (const parquet::ParquetException& failure) {
        readingGuard(table.file())(arrow::Status::IOError(failure.what()));
    } catch (const Json::exception&) {
        readingGuard(table.file())(arrow::Status::IOError("its index is invalid"));
    }
    std::vector<std::string> ids(table.rowCount());
    for (std::int64_t row = 0; row < std::ssize(ids); ++row) {
        ids[row] = std::to_string(start + step * row);
    }
    return ids;
}

void addParquet(const std::filesystem::path& file, const ColumnNames& ownerNames,
                OutlinesBuilder& builder, const Job& job) {
    const Table table(file, job);
    const auto owner = table.find(ownerNames);
    const auto ids = owner ? table.labels(*owner).texts() : pandasIndex(table);
    addShapes(table, table.require({"geometry"}, "the geometry"), ids, builder, job);
}

/// Replaces each group of `rings` by the one of the largest area: of a polygon's rings that is the
/// outer one, and of a shape's polygons the main one.
Ragged<Point> largestOfGroups(const Ragged<Point>& rings, const std::vector<std::size_t>& starts) {
    Ragged<Point> result;
    for (std::size_t group = 0; group + 1 < starts.size(); ++group) {
        std::vector<Point> largest;
        for (std::size_t ring = starts[group]; ring < starts[group + 1]; ++ring) {
            keepLarger(largest, {rings[ring].begin(), rings[ring].end()});
        }
        result.addRow(largest);
    }
    return result;
}

/// Shapely's ragged arrays: vertices, and offsets that group them into rings, polygons and shapes.
void addArrays(const ZarrStore& store, const std::string& element, OutlinesBuilder& builder) {
    const auto shape = store.layout(element + "/coords").shape;
    if (shape.size() != 2 || shape[1] < 2) {
        throw store.damage(element, "has no X and Y");
    }
    const auto coordinates = store.numbers<double>(element + "/coords");
    Ragged<Point> rings;
    for (std::size_t at = 0; at < coordinates.size(); at += shape[1]) {
        rings.values.push_back({coordinates[at], coordinates[at + 1]});
        rings.endRow();
    }
    for (int level = 0; store.has(std::format("{}/offset{}", element, level)); ++level) {
        const auto read = store.numbers<std::uint64_t>(std::format("{}/offset{}", element, level));
        const std::vector<std::size_t> starts(read.begin(), read.end());
        if (starts.empty() || !std::ranges::is_sorted(starts) || starts.back() != rings.size()) {
            throw store.damage(element, "has offsets that do not fit its vertices");
        }
        if (level == 0) {
            rings.offsets = starts;
        } else {
            rings = largestOfGroups(rings, starts);
        }
    }
    const auto ids = store.texts(element + "/Index");
    const bool areCircles = store.has(element + "/radius") && !store.has(element + "/offset0");
    const auto radii =
        areCircles ? store.numbers<double>(element + "/radius") : std::vector<double>();
    if (ids.size() != rings.size() || (areCircles && radii.size() != ids.size())) {
        throw store.damage(element, "has an index that does not fit its shapes");
    }
    for (std::size_t row = 0; row < ids.size(); ++row) {
        builder.add(ids[row], areCircles ? circleAround(rings[row].front(), radii[row])
                                         : std::vector(rings[row].begin(), rings[row].end()));
    }
}

} // namespace

Outlines readShapes(const ZarrStore& store, const SpatialElement& shapes, Dataset& dataset,
                    const ColumnNames& ownerNames) {
    if (shapes.isLabels()) {
        return traceLabels(store, shapes, dataset.summary);
    }
    OutlinesBuilder builder;
    if (store.has(shapes.path + "/coords")) {
        addArrays(store, shapes.path, builder);
    } else {
        addParquet(dataset.sources.emplace_back(store.path() / shapes.path / "shapes.parquet"),
                   ownerNames, builder, store.job());
    }
    return builder.finish(shapes.name, dataset.summary);
}

} // namespace juxta
