#include "core/io/spatialdata.h"

#include "core/base/text.h"
#include "core/data/team.h"
#include "core/io/anndata_parts.h"
#include "core/io/conventions.h"
#include "core/io/spatialdata_table.h"
#include "core/io/transcript_table.h"

#include <format>

namespace juxta {
namespace {

namespace fs = std::filesystem;

/// In the order of their numbers, so that part.10 follows part.9.
std::vector<fs::path> filesOfPoints(const ZarrStore& store, const SpatialElement& points) {
    const fs::path place = store.path() / points.path / "points.parquet";
    std::vector<fs::path> files;
    if (fs::is_regular_file(place)) {
        files.push_back(place);
    } else if (fs::is_directory(place)) {
        std::ranges::copy_if(
            fs::directory_iterator(place), std::back_inserter(files), [](const fs::path& file) {
                return file.extension() == ".parquet" && !file.filename().string().starts_with('.');
            });
    }
    if (files.empty()) {
        throw store.damage(points.path, "has no Parquet file");
    }
    std::ranges::sort(files, {}, [](const fs::path& file) {
        return std::pair(file.native().size(), file.native());
    });
    const auto isPart = [&](std::size_t number) {
        return fs::exists(place / std::format("part.{}.parquet", number));
    };
    for (std::size_t number = 0; number < files.size(); ++number) {
        if (files.back().filename().string().starts_with("part.") && !isPart(number)) {
            throw store.damage(points.path, std::format("lacks part.{}.parquet", number));
        }
    }
    return files;
}

/// A table of another segmentation may use the same numbers for other cells, so this compares the
/// distance from a transcript to the cell that it names with that to some other cell.
bool nameTheseCells(const Labels& cellIds, const Dataset& dataset) {
    const auto& positions = dataset.cells.positions;
    const auto cellOf = matchNames(cellIds.names, dataset.cells.ids);
    std::size_t matched = 0;
    std::size_t nearer = 0;
    for (std::size_t transcript = 0; transcript < cellIds.codes.size(); ++transcript) {
        const std::int32_t code = cellIds.codes[transcript];
        if (code != noLabel && cellOf[code] != noLabel) {
            const Point at = dataset.transcripts->position(transcript);
            const Point other = positions[(cellOf[code] + positions.size() / 2) % positions.size()];
            ++matched;
            nearer +=
                squaredDistance(at, positions[cellOf[code]]) <= squaredDistance(at, other) ? 1 : 0;
        }
    }
    nearer = team::combined(nearer);
    return 10 * nearer > 9 * team::combined(matched);
}

void addPoints(const ZarrStore& store, const SpatialElement& points, Dataset& dataset) {
    const auto files = filesOfPoints(store, points);
    dataset.sources.insert(dataset.sources.end(), files.begin(), files.end());
    const std::string gene = nameKey(points.geneColumn);
    const std::string cell = nameKey(points.cellColumn);
    TranscriptColumns columns{.x = {"x"}, .y = {"y"}};
    columns.cell.emplace_back("assignment"); // Proseg
    if (!gene.empty()) {
        columns.gene = {gene};
    }
    if (!cell.empty()) {
        columns.cell.insert(columns.cell.begin(), cell);
    }
    // Only Xenium, MERSCOPE and Proseg have these columns.
    dataset.inMicrometres |=
        findName(Table::headerOf(files.front()), {"qv", "barcodeid", "observedx"}).has_value();

    Labels cellIds = readTranscripts(files, columns, dataset, store.job());
    if (dataset.cells.size() > 0 && !cellIds.empty() && !nameTheseCells(cellIds, dataset)) {
        dataset.summary.notices.emplace_back(
            "The cell ids of the transcripts are not those of the table, so they are not used.");
        return;
    }
    linkTranscripts(std::move(cellIds), dataset, store.job());
}

Outlines outlinesInFrame(const ZarrStore& store, const std::optional<SpatialElement>& shapes,
                         const SpatialDataParts& parts, Dataset& dataset,
                         const ColumnNames& ownerNames = {}) {
    if (!shapes) {
        return {};
    }
    const auto toFrame = shapes->into(*parts.frame());
    if (!toFrame) {
        throw store.error(shapes->path,
                          std::format("shares no coordinate system with \"{}\". Choose parts that "
                                      "belong together.",
                                      parts.frame()->name));
    }
    Outlines outlines = readShapes(store, *shapes, dataset, ownerNames);
    std::ranges::transform(outlines.rings.values, outlines.rings.values.begin(), *toFrame);
    return outlines;
}

void readSpatialData(const ZarrStore& store, const ImportOptions& options, Dataset& dataset) {
    const SpatialDataParts parts(store, options.part);
    if (parts.table.empty() && !parts.points) {
        throw InputError(store.path(), "",
                         "holds neither a table nor transcripts. Choose a SpatialData store or "
                         "AnnData folder that does.");
    }
    dataset.inMicrometres = parts.frame() != nullptr && parts.frame()->inMicrometres;
    if (!parts.table.empty()) {
        readSpatialDataTable(store, parts, options, dataset);
    }
    // Where a cell may have several nuclei, the index numbers the nuclei.
    try {
        dataset.nuclei = outlinesInFrame(store, parts.nuclei, parts, dataset, {"cellid"});
    } catch (const InputError& problem) {
        // Labels under such a name may be a mere mask.
        if (!parts.nuclei || !parts.nuclei->isLabels()) {
            throw;
        }
        dataset.summary.notices.push_back(std::format("There are no nuclei. {}", problem.what()));
    }
    dataset.cellOutlines = outlinesInFrame(store, parts.cells, parts, dataset);
    if (parts.points) {
        addPoints(store, *parts.points, dataset);
    } else {
        recogniseVisium(store, parts, options, dataset);
    }

    auto& notices = dataset.summary.notices;
    if (!parts.unused.empty()) {
        notices.push_back(std::format("Not opened: {}. The part setting can choose them.",
                                      listSome(parts.unused, 6)));
    }
    if (!store.members("images").empty()) {
        notices.emplace_back("The images of a SpatialData store are not read.");
    }
}

void noteGaps(const ZarrStore& store, Dataset& dataset) {
    std::vector<std::string> arrays;
    // These are often all zero.
    std::ranges::copy_if(store.arraysWithGaps(), std::back_inserter(arrays), [](const auto& name) {
        return !name.ends_with("/mask") && !name.ends_with("/codes") &&
               !name.starts_with("labels/");
    });
    if (!arrays.empty()) {
        dataset.summary.notices.push_back(
            std::format("Some chunks of {} are not stored, which Zarr takes for zeros. If the "
                        "folder was copied, check that the copy is complete.",
                        listSome(arrays)));
    }
}

} // namespace

bool isZarrStore(const fs::path& path) {
    return ZarrStore(path, Job()).has("");
}

Dataset readZarrStore(const fs::path& path, const Job& job, const ImportOptions& options) {
    const ZarrStore store(path, job);
    try {
        Dataset dataset{.name = fs::canonical(path).filename().string(), .sources = {path}};
        if (store.has("obs")) {
            AnnData(store, "").read(dataset, options);
        } else {
            readSpatialData(store, options, dataset);
        }
        noteGaps(store, dataset);
        return dataset;
    } catch (const fs::filesystem_error& failure) {
        throw InputError(failure.path1(), "",
                         std::format("cannot be read ({}). Check that the folder is complete and "
                                     "that you may read it.",
                                     failure.code().message()));
    }
}

} // namespace juxta
