#include "core/images/vendor_images.h"
#include "core/io/cell_table.h"
#include "core/io/hdf5_support.h"
#include "core/io/outline_files.h"
#include "core/io/vendors.h"

namespace juxta {

namespace fs = std::filesystem;

namespace {

/// featuredata/CELL/zIndex_K/p_N/coordinates, where a plane may be empty.
void addLegacyOutlines(const Hdf5File& h5, OutlinesBuilder& builder, const Job& job) {
    for (const std::string& cell : h5.members("featuredata")) {
        job.throwIfCancelled();
        const fs::path group = fs::path("featuredata") / cell;
        for (const std::string& plane : h5.members(group)) {
            for (const std::string& part : h5.members(group / plane)) {
                const auto values = h5.numbers<double>(group / plane / part / "coordinates");
                std::vector<Point> ring(values.size() / 2);
                for (std::size_t i = 0; i < ring.size(); ++i) {
                    ring[i] = {values[2 * i], values[2 * i + 1]};
                }
                builder.addUntangled(cell, std::move(ring));
            }
        }
    }
}

/// A file per field of view.
Outlines readLegacyOutlines(const fs::path& folder, Dataset& dataset, const Job& job) {
    std::vector<fs::path> files;
    std::error_code absent;
    std::ranges::copy_if(fs::directory_iterator(folder, absent), std::back_inserter(files),
                         [](const fs::path& file) {
                             return file.extension() == ".hdf5" &&
                                    !file.filename().string().starts_with('.');
                         });
    std::ranges::sort(files);
    OutlinesBuilder builder;
    for (const fs::path& file : files) {
        Hdf5File::with(dataset.sources.emplace_back(file), job,
                       [&](const Hdf5File& h5) { addLegacyOutlines(h5, builder, job); });
    }
    return largestOfEach(builder.finish(folder, dataset.summary));
}

} // namespace

Dataset readMerscope(const VendorFolder& folder, ImportOptions& options, const Job& job) {
    Dataset dataset{.name = folder.name(), .inMicrometres = true};
    const auto source = [&](const VendorFolder::Names& names) {
        return vendor::source(dataset, folder, names);
    };
    if (const auto file = source(
            {merscope::outlines + std::string(".parquet"), "cell_micron_space.parquet",
             "cellpose_micron_space.parquet", "cellpose2_micron_space.parquet",
             "watershed_micron_space.parquet", "micron_space.parquet", "cells_cellpose.parquet"})) {
        dataset.cellOutlines = readOutlineFile(*file, OutlinesOf::Cells, dataset.summary, job);
    } else {
        dataset.cellOutlines = readLegacyOutlines(folder.path() / merscope::outlines, dataset, job);
    }
    if (const auto file = source({"nuclei_micron_space.parquet", "nucleus_micron_space.parquet"})) {
        dataset.nuclei = readOutlineFile(*file, OutlinesOf::Nuclei, dataset.summary, job);
    }
    if (const auto file =
            source({merscope::cells, "cellpose_cell_metadata", "watershed_cell_metadata"})) {
        const Table table(*file, job);
        cell_table::readPositions(dataset, table, cell_table::idColumn(table).value_or(0), options);
        adoptAnnotations(dataset, cell_table::columnsOf(table), options);
    } else {
        dataset.cells = cellsOfOutlines(dataset.cellOutlines);
    }
    if (const auto file =
            source({merscope::counts, "cellpose_cell_by_gene", "watershed_cell_by_gene"});
        file && dataset.cells.size() > 0) {
        Table table = cell_table::readCountTable(*file, job);
        const std::size_t id = cell_table::idColumn(table).value_or(0);
        vendor::joinMatrix(dataset, cell_table::readCounts(table, id, table.uniqueIds(id), job),
                           *file);
    }
    dataset.images = merscopeImages(folder.path(), dataset.summary, folder.writtenPrefix());
    vendor::addTranscripts(dataset, source({merscope::transcripts}), job);
    return dataset;
}

} // namespace juxta
