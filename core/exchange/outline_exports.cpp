#include "core/exchange/outline_exports.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/geojson_features.h"
#include "core/io/output_file.h"
#include "core/regions/region_file.h"
#include "core/results/columns.h"

#include <format>
#include <iterator>

namespace juxta {
namespace {

using geojson::Json;

/// For each cell; empty for one that owns no ring with an area.
std::vector<Surface> surfacesOf(const Outlines& outlines, const Cells& cells, const Affine& map,
                                const Job& job) {
    job.report("Checking outlines");
    std::vector<std::int32_t> owners = outlines.owners.codes;
    recode(owners, matchNames(outlines.owners.names, cells.ids));
    const IndexRows ringsOf = groupByLabel(owners, cells.size());
    std::vector<Surface> surfaces(cells.size());
    parallelFor(cells.size(), 256, job, [&](std::size_t cell) {
        for (const std::uint32_t ring : ringsOf[cell]) {
            std::vector<Point>& vertices = surfaces[cell].emplace_back().emplace_back();
            for (const Point vertex : outlines.rings[ring]) {
                // Further digits would double the text and say nothing.
                const Point fine = map(vertex) * 1e4;
                vertices.push_back({std::round(fine.x) / 1e4, std::round(fine.y) / 1e4});
            }
        }
        surfaces[cell] = mended(std::move(surfaces[cell]));
    });
    return surfaces;
}

struct Outlined {
    Outlined(const Dataset& dataset, std::vector<Surface> all) : surfaces(std::move(all)) {
        for (std::uint32_t cell = 0; cell < surfaces.size(); ++cell) {
            if (!surfaces[cell].empty()) {
                cells.push_back(cell);
            }
        }
        if (cells.empty()) {
            throw InputError("These cells have no outlines. Segment the transcripts first, or "
                             "choose another format.");
        }
        if (const std::size_t missing = dataset.cells.size() - cells.size(); missing > 0) {
            notices.push_back(std::format("Left out {} without an outline or with nothing in it.",
                                          counted(missing, "cell")));
        }
    }

    /// A JSON object that starts with `head` and ends with an array of an item for each cell.
    void write(const std::filesystem::path& file, std::string_view head,
               const std::function<Json(std::uint32_t cell)>& itemOf, const Job& job) const {
        constexpr std::size_t batch = 8192;
        writeStream(file, [&](std::ostream& stream) {
            stream << head;
            for (std::size_t begin = 0; begin < cells.size(); begin += batch) {
                job.report("Writing " + file.filename().string(), begin, cells.size());
                std::vector<std::string> items(std::min(batch, cells.size() - begin));
                parallelFor(items.size(), 256, job, [&](std::size_t at) {
                    items[at] = (begin + at == 0 ? "[\n" : ",\n") +
                                geojson::textOf(itemOf(cells[begin + at]));
                });
                std::ranges::copy(items, std::ostream_iterator<std::string>(stream));
            }
            stream << "]}\n";
        });
    }

    std::vector<Surface> surfaces; ///< Of all cells
    std::vector<std::uint32_t> cells;
    std::vector<std::string> notices;
};

} // namespace

std::vector<std::string> writeCellsForQuPath(const std::filesystem::path& file,
                                             const Dataset& dataset,
                                             std::span<const Colour> typeColours, std::string units,
                                             const Job& job) {
    if (units.empty()) {
        units = dataset.images.empty() ? tissueUnits : dataset.images.front().name;
    }
    const Affine map = unitsToTissue(dataset, units, file, "--units").inverse();
    const Cells& cells = dataset.cells;
    Outlined outlined(dataset, surfacesOf(dataset.cellOutlines, cells, map, job));
    const std::vector<Surface> nuclei = surfacesOf(dataset.nuclei, cells, map, job);
    const auto featureOf = [&](std::uint32_t cell) {
        // QuPath drops an id that is not a UUID, but keeps a name.
        Json feature = {{"type", "Feature"},
                        {"geometry", geojson::geometryFor(outlined.surfaces[cell])},
                        {"properties", {{"objectType", "cell"}, {"name", cells.ids[cell]}}}};
        if (!nuclei[cell].empty()) {
            feature["nucleusGeometry"] = geojson::geometryFor(nuclei[cell]);
        }
        if (!cells.types[cell].empty()) {
            const Colour colour = typeColours[cells.types.codes[cell]];
            feature["properties"]["classification"] = {
                {"name", cells.types[cell]},
                {"color", {colour >> 16, (colour >> 8) & 0xff, colour & 0xff}}};
        }
        return feature;
    };
    outlined.write(file,
                   std::format(R"({{"type":"FeatureCollection","juxta_units":{},"features":)",
                               geojson::textOf(units)),
                   featureOf, job);
    if (units == tissueUnits) {
        outlined.notices.push_back(std::format(
            "The outlines are in {}, while QuPath counts in pixels.", dataset.lengthUnit()));
    } else if (!parseNumber(units)) {
        outlined.notices.push_back(
            std::format(R"(The outlines are in the pixels of the image "{}".)", units));
    }
    return outlined.notices;
}

std::vector<std::string> writeOutlineTable(const std::filesystem::path& file,
                                           const Dataset& dataset, const Job& job) {
    const Cells& cells = dataset.cells;
    const Outlined outlined(dataset, surfacesOf(dataset.cellOutlines, cells, {}, job));
    std::vector<std::string> geometries(outlined.cells.size());
    parallelFor(geometries.size(), 256, job, [&](std::size_t row) {
        geometries[row] = wkbOf(outlined.surfaces[outlined.cells[row]]);
    });
    writeGeoParquet(
        file,
        {{"cell_id", namesOf(outlined.cells, cells.ids, std::identity())},
         {"cell_type",
          labelsOf(outlined.cells, [&](std::uint32_t cell) { return cells.types[cell]; })},
         {"area", valuesOf(outlined.cells,
                           [&](std::uint32_t cell) { return areaOf(outlined.surfaces[cell]); })}},
        geometries, job);
    return outlined.notices;
}

std::vector<std::string> writeForRanger(const std::filesystem::path& folder, const Dataset& dataset,
                                        const Job& job) {
    const std::vector<std::int32_t>& cellOf = dataset.cellOfTranscript;
    if (cellOf.empty()) {
        throw InputError("Ranger needs the cell of each transcript, which this data does not give. "
                         "Segment the transcripts first.");
    }
    // Both files must list the same cells, each with one ring.
    std::vector<bool> hasTranscripts(dataset.cells.size());
    for (const std::int32_t cell : cellOf) {
        if (cell != noLabel) {
            hasTranscripts[cell] = true;
        }
    }
    std::vector<Surface> surfaces = surfacesOf(dataset.cellOutlines, dataset.cells, {}, job);
    std::vector<std::string> names(surfaces.size());
    for (std::size_t cell = 0; cell < surfaces.size(); ++cell) {
        if (hasTranscripts[cell] && !surfaces[cell].empty()) {
            const Polygon largest = std::ranges::max(
                surfaces[cell], {}, [](const Polygon& polygon) { return areaOf({polygon}); });
            surfaces[cell] = {{largest.front()}};
            names[cell] = std::format("cell-{}", cell + 1);
        } else {
            surfaces[cell].clear();
        }
    }
    const Outlined outlined(dataset, std::move(surfaces));
    const std::array<std::string, 2> truths = {"false", "true"};
    const auto isNoise = [&](std::size_t row) {
        return cellOf[row] == noLabel || names[cellOf[row]].empty() ? 1 : 0;
    };
    writeTable(folder / "segmentation.csv",
               {{"transcript_id", viewOf(dataset.transcripts->ids)},
                {"cell", ComputedLabels{.names = names, .codes = viewOf(cellOf)}},
                {"is_noise",
                 ComputedLabels{.names = truths, .codes = {.size = cellOf.size(), .at = isNoise}}}},
               job);
    const auto polygonOf = [&](std::uint32_t cell) {
        Json polygon = geojson::geometryFor(outlined.surfaces[cell]);
        polygon["cell"] = cell + 1;
        return polygon;
    };
    outlined.write(folder / "polygons.json", R"({"type":"GeometryCollection","geometries":)",
                   polygonOf, job);
    writeTable(folder / "cell_ids.csv",
               {{"cell", namesOf(outlined.cells, names, std::identity())},
                {"cell_id", namesOf(outlined.cells, dataset.cells.ids, std::identity())}},
               job);
    return outlined.notices;
}

} // namespace juxta
