#include "core/images/vendor_images.h"
#include "core/io/cell_table.h"
#include "core/io/outline_files.h"
#include "core/io/tenx_matrix.h"
#include "core/io/transcript_table.h"
#include "core/io/vendors.h"
#include "core/io/xenium.h"

#include <fstream>
#include <nlohmann/json.hpp>

namespace juxta {
namespace {

/// Returns whether the matrix was written with the cells.
bool readManifest(const std::filesystem::path& file, Dataset& dataset) {
    const auto manifest = nlohmann::json::parse(std::ifstream(file), nullptr, false);
    if (!manifest.is_object() || !manifest.contains("format") ||
        manifest["format"] != xenium::formatVersion) {
        throw InputError(file, "",
                         "is unfinished, damaged or from a later Juxta. Write the folder again, or "
                         "update Juxta.");
    }
    dataset.simulated = manifest.contains("simulated") && manifest["simulated"] == true;
    return manifest.contains("matrix") && manifest["matrix"] == true;
}

} // namespace

Dataset readXenium(const VendorFolder& folder, ImportOptions& options, const Job& job) {
    Dataset dataset{.name = folder.name()};
    const auto source = [&](const VendorFolder::Names& names) {
        return vendor::source(dataset, folder, names);
    };
    const auto manifest = source({xenium::manifest});
    const bool matrixIsCurrent = !manifest || readManifest(*manifest, dataset);
    if (const auto file = source({xenium::nuclei})) {
        dataset.nuclei = readOutlineFile(*file, OutlinesOf::Nuclei, dataset.summary, job);
    }
    if (const auto file = source({xenium::cellOutlines})) {
        dataset.cellOutlines = readOutlineFile(*file, OutlinesOf::Cells, dataset.summary, job);
    }
    const auto transcripts = source({xenium::transcripts});
    // Other tools call their tables of transcripts the same, in units of their own.
    dataset.inMicrometres = !transcripts || statesMicrometres(Table::headerOf(*transcripts));

    if (const auto file = source({xenium::cells})) {
        const Table table(*file, job);
        cell_table::readPositions(dataset, table, table.require({"cellid"}, "cell_id"), options);
        adoptAnnotations(dataset, cell_table::columnsOf(table), options);
    } else if (!transcripts) {
        dataset.cells = cellsOfOutlines(dataset.cellOutlines);
    }
    const auto matrix = findTenxMatrix(folder, "cell_feature_matrix");
    // Juxta's own matrix is the count of its transcripts, and holds nothing more.
    const bool useMatrix = matrixIsCurrent && !(manifest && transcripts);
    if (dataset.cells.size() > 0 && !matrix.empty() && useMatrix) {
        vendor::joinMatrix(dataset, readTenxMatrix(dataset.sources.emplace_back(matrix), job),
                           matrix);
    }
    dataset.images = xeniumImages(folder.path(), dataset.summary, folder.writtenPrefix());
    vendor::addTranscripts(dataset, transcripts, job);
    return dataset;
}

} // namespace juxta
