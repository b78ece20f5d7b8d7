#include "core/io/open_dataset.h"
#include "core/io/output_file.h"
#include "core/io/vendor_folder.h"
#include "core/io/xenium.h"

#include <nlohmann/json.hpp>

namespace juxta {

namespace fs = std::filesystem;

namespace {

Columns outlineColumns(const Outlines& outlines) {
    Labels cells{.names = outlines.owners.names};
    std::vector<float> x;
    std::vector<float> y;
    std::vector<std::uint64_t> rings;
    for (std::size_t ring = 0; ring < outlines.size(); ++ring) {
        const auto vertices = outlines.rings[ring];
        for (std::size_t i = 0; i <= vertices.size(); ++i) {
            cells.codes.push_back(outlines.owners.codes[ring]);
            x.push_back(static_cast<float>(vertices[i % vertices.size()].x));
            y.push_back(static_cast<float>(vertices[i % vertices.size()].y));
            rings.push_back(ring + 1);
        }
    }
    return {{"cell_id", cells}, {"vertex_x", x}, {"vertex_y", y}, {"label_id", rings}};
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
    requireSafeToWrite(folder, dataset);
    // Until every table is written, the manifest marks the folder as Juxta's but unreadable.
    writeTextFile(folder / xenium::manifest, "{}\n");
    const auto write = [&](const std::string& name, const Columns& columns) {
        writeTable(folder / (name + ".parquet"), columns, job);
    };
    const Transcripts& transcripts = *dataset.transcripts;
    write(xenium::transcripts,
          {{"transcript_id", transcripts.ids},
           {"cell_id", Labels{.names = dataset.cells.ids, .codes = dataset.cellOfTranscript}},
           {"feature_name", transcripts.genes},
           {"x_location", transcripts.x},
           {"y_location", transcripts.y}});
    Columns cells = cellColumns(dataset.cells);
    std::ranges::move(furtherCellColumns, std::back_inserter(cells));
    write(xenium::cells, cells);
    write(xenium::nuclei, outlineColumns(dataset.nuclei));
    write(xenium::cellOutlines, outlineColumns(dataset.cellOutlines));
    const nlohmann::json manifest = {{"format", xenium::formatVersion},
                                     {"simulated", dataset.simulated}};
    writeTextFile(folder / xenium::manifest, manifest.dump(2) + "\n");
}

} // namespace juxta
