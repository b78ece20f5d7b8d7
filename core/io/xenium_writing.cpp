#include "core/data/team.h"
#include "core/io/open_dataset.h"
#include "core/io/output_file.h"
#include "core/io/team_table.h"
#include "core/io/tenx_matrix_writing.h"
#include "core/io/vendor_folder.h"
#include "core/io/xenium.h"

#include <nlohmann/json.hpp>

namespace juxta {

namespace fs = std::filesystem;

namespace {

/// A row for each vertex, and for the first of a ring again.
void writeOutlines(const fs::path& file, const Outlines& outlines, const Job& job) {
    std::vector<std::uint32_t> ringOf;
    ringOf.reserve(outlines.rings.values.size() + outlines.size());
    for (std::uint32_t ring = 0; ring < outlines.size(); ++ring) {
        ringOf.insert(ringOf.end(), outlines.rings[ring].size() + 1, ring);
    }
    const auto coordinates = [&](double Point::* axis) {
        return Computed<float>{
            .size = ringOf.size(), .at = [&, axis](std::size_t row) {
                const auto vertices = outlines.rings[ringOf[row]];
                const std::size_t vertex = row - ringOf[row] - outlines.rings.offsets[ringOf[row]];
                return static_cast<float>(vertices[vertex % vertices.size()].*axis);
            }};
    };
    const auto owner = [&](std::size_t row) { return outlines.owners.codes[ringOf[row]]; };
    const auto label = [&](std::size_t row) { return ringOf[row] + 1; };
    writeTable(file,
               {{"cell_id", ComputedLabels{.names = outlines.owners.names,
                                           .codes = {.size = ringOf.size(), .at = owner}}},
                {"vertex_x", coordinates(&Point::x)},
                {"vertex_y", coordinates(&Point::y)},
                {"label_id", Computed<std::uint64_t>{.size = ringOf.size(), .at = label}}},
               job);
}

void writeTranscripts(const fs::path& file, const Dataset& dataset, const Job& job) {
    const Transcripts& transcripts = *dataset.transcripts;
    team::writeTable(file,
                     {{"transcript_id", viewOf(transcripts.ids)},
                      {"cell_id", ComputedLabels{.names = dataset.cells.ids,
                                                 .codes = viewOf(dataset.cellOfTranscript)}},
                      {"feature_name", ComputedLabels{.names = transcripts.genes.names,
                                                      .codes = viewOf(transcripts.genes.codes)}},
                      {"x_location", viewOf(transcripts.x)},
                      {"y_location", viewOf(transcripts.y)}},
                     job);
}

Columns cellColumns(const Cells& cells) {
    Labels ids{.names = cells.ids};
    std::vector<double> x;
    std::vector<double> y;
    for (const Point position : cells.positions) {
        ids.codes.push_back(static_cast<std::int32_t>(x.size()));
        x.push_back(position.x);
        y.push_back(position.y);
    }
    Columns columns = {{"cell_id", ids}, {"x_centroid", x}, {"y_centroid", y}};
    if (!cells.types.empty()) {
        columns.push_back({"cell_type", cells.types});
    }
    return columns;
}

} // namespace

void requireSafeToWrite(const fs::path& folder, const Dataset& source) {
    refuseToOverwrite(folder / xenium::manifest, source.sources);
    const bool hasTables =
        !VendorFolder(folder).find({xenium::cells, xenium::cellOutlines}).empty();
    if ((hasTables || holdsData(folder)) && !fs::exists(folder / xenium::manifest)) {
        throw InputError(
            folder, "",
            "holds a data set that would be overwritten. Choose a new or empty folder.");
    }
}

void writeXeniumFolder(const fs::path& folder, const Dataset& dataset, Columns furtherCellColumns,
                       const Job& job) {
    const auto table = [&](const std::string& name) { return folder / (name + ".parquet"); };
    if (!team::leads()) {
        writeTranscripts(table(xenium::transcripts), dataset, job);
        return;
    }
    requireSafeToWrite(folder, dataset);
    // Until every table is written, the manifest marks the folder as Juxta's but unreadable.
    writeTextFile(folder / xenium::manifest, "{}\n");
    Columns cells = cellColumns(dataset.cells);
    std::ranges::move(furtherCellColumns, std::back_inserter(cells));
    writeTable(table(xenium::cells), cells, job);
    if (dataset.transcripts->size() > 0) {
        writeTranscripts(table(xenium::transcripts), dataset, job);
        writeOutlines(table(xenium::nuclei), dataset.nuclei, job);
        writeOutlines(table(xenium::cellOutlines), dataset.cellOutlines, job);
    } else {
        // Those of an earlier tissue would be read with these cells.
        for (const char* name : {xenium::transcripts, xenium::nuclei, xenium::cellOutlines}) {
            fs::remove(table(name));
        }
    }
    writeTenxMatrix(folder / xenium::matrix, dataset.cells.ids, dataset.expression, job);
    const nlohmann::json manifest = {
        {"format", xenium::formatVersion}, {"simulated", dataset.simulated}, {"matrix", true}};
    writeTextFile(folder / xenium::manifest, manifest.dump(2) + "\n");
}

} // namespace juxta
