#include "core/base/text.h"
#include "core/io/cell_table.h"
#include "core/io/conventions.h"
#include "core/io/tenx_matrix.h"
#include "core/io/xenium.h"

#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

namespace juxta {

namespace fs = std::filesystem;

namespace {

constexpr double lowestQuality = 20;

Labels withoutUnassigned(Labels cells) {
    std::vector<std::int32_t> mapping;
    for (const std::string& name : cells.names) {
        const bool unassigned = lowerCase(name) == "unassigned" || name == "-1" || isMissing(name);
        mapping.push_back(unassigned ? noLabel : static_cast<std::int32_t>(mapping.size()));
    }
    recode(cells.codes, mapping);
    return cells;
}

/// Returns the id of the cell that the file gives each kept transcript.
Labels readTranscripts(const fs::path& file, Dataset& dataset, const Job& job) {
    const Table table(
        file, job,
        {"transcriptid", "cellid", "featurename", "xlocation", "ylocation", "qv", "isgene"});
    const Labels features = table.labels(table.require({"featurename"}, "the gene (feature_name)"));
    const auto x = table.numbersOrMissing(table.require({"xlocation"}, "x_location"));
    const auto y = table.numbersOrMissing(table.require({"ylocation"}, "y_location"));
    const auto qualityColumn = table.find({"qv"});
    const auto quality =
        qualityColumn ? table.numbersOrMissing(*qualityColumn) : std::vector<double>();
    const auto idColumn = table.find({"transcriptid"});
    const auto ids = idColumn ? table.wholeNumbers(*idColumn) : std::vector<std::uint64_t>();
    const auto optionalLabels = [&](std::string_view name) {
        const auto column = table.find({name});
        return column ? table.labels(*column) : Labels();
    };
    const Labels isGene = optionalLabels("isgene");
    const Labels cells = withoutUnassigned(optionalLabels("cellid"));
    std::vector<bool> isControl;
    isControl.reserve(features.names.size());
    for (const std::string& name : features.names) {
        isControl.push_back(isControlFeature(name));
    }

    Transcripts kept{.genes = {.names = features.names}};
    Labels keptCells{.names = cells.names};
    ImportSummary& summary = dataset.summary;
    summary.transcriptsRead = table.rowCount();
    for (std::size_t row = 0; row < summary.transcriptsRead; ++row) {
        job.throwIfCancelled();
        const std::int32_t feature = features.codes[row];
        const double qv = quality.empty() ? lowestQuality : quality[row];
        if (feature == noLabel ||
            !std::isfinite(static_cast<float>(x[row]) + static_cast<float>(y[row])) ||
            std::isnan(qv)) {
            ++summary.invalid;
        } else if (qv < lowestQuality) {
            ++summary.lowQuality;
        } else if (isControl[feature] || isGene[row].find_first_of("fF0") == 0) {
            ++summary.controls;
        } else {
            kept.ids.push_back(ids.empty() ? row : ids[row]);
            kept.x.push_back(static_cast<float>(x[row]));
            kept.y.push_back(static_cast<float>(y[row]));
            kept.genes.codes.push_back(feature);
            if (!cells.empty()) {
                keptCells.codes.push_back(cells.codes[row]);
            }
        }
    }
    kept.genes = kept.genes.sorted();
    dataset.transcripts = std::make_shared<Transcripts>(std::move(kept));
    if (!idColumn) {
        summary.notices.emplace_back(
            "The transcripts have no ids and are numbered by row, from 0.");
    }
    return keptCells;
}

Outlines readOutlines(const fs::path& file, ImportSummary& summary, const Job& job) {
    const Table table(file, job, {"cellid", "labelid", "vertexx", "vertexy"});
    const Labels cells = table.labels(table.require({"cellid"}, "cell_id"));
    const auto x = table.numbersOrMissing(table.require({"vertexx"}, "vertex_x"));
    const auto y = table.numbersOrMissing(table.require({"vertexy"}, "vertex_y"));
    const auto labelColumn = table.find({"labelid"});
    const Labels rings = labelColumn ? table.labels(*labelColumn) : cells;

    Outlines outlines{.owners = {.names = cells.names}};
    std::size_t unusable = 0;
    std::vector<Point> ring;
    for (std::size_t row = 0; row < x.size(); ++row) {
        const Point vertex{x[row], y[row]};
        if (ring.empty() || vertex != ring.back()) {
            ring.push_back(vertex);
        }
        const std::size_t next = row + 1;
        if (next < x.size() && cells.codes[next] == cells.codes[row] &&
            rings.codes[next] == rings.codes[row]) {
            continue;
        }
        if (ring.size() > 1 && ring.front() == ring.back()) {
            ring.pop_back();
        }
        if (cells.codes[row] != noLabel &&
            std::ranges::all_of(ring, [](Point p) { return std::isfinite(p.x + p.y); })) {
            outlines.rings.addRow(ring);
            outlines.owners.codes.push_back(cells.codes[row]);
        } else {
            ++unusable;
        }
        ring.clear();
    }
    if (unusable > 0) {
        summary.notices.push_back(std::format("Left out {} of {} with no id or a missing vertex.",
                                              counted(unusable, "outline"),
                                              file.filename().string()));
    }
    return outlines;
}

/// Turns the codes of `assigned` into rows of the cell table.
void matchToCells(Labels& assigned, const fs::path& cellTable, Dataset& dataset) {
    const auto withCell = [&] {
        return assigned.codes.size() - std::ranges::count(assigned.codes, noLabel);
    };
    const std::size_t named = withCell();
    recode(assigned.codes, matchNames(assigned.names, dataset.cells.ids));
    const std::size_t matched = withCell();
    if (named > 0 && matched == 0) {
        throw InputError(
            cellTable, "column \"cell_id\"",
            "has none of the cells that the transcripts name. Use files of the same run.");
    }
    if (matched < named) {
        dataset.summary.notices.push_back(
            std::format("Counted as unassigned: {} whose cell is not in {}.",
                        counted(named - matched, "transcript"), cellTable.filename().string()));
    }
}

void addMatrix(const fs::path& file, Dataset& dataset, const Job& job) {
    Dataset matrix = readTenxMatrix(file, job);
    const auto rowOf = matchNames(dataset.cells.ids, matrix.cells.ids);
    if (const auto missing = std::ranges::find(rowOf, noLabel); missing != rowOf.end()) {
        throw InputError(
            file, "element matrix/barcodes",
            std::format("lacks the cell \"{}\" of the cell table. Use files of the same run.",
                        dataset.cells.ids[missing - rowOf.begin()]));
    }
    dataset.expression = {.genes = std::move(matrix.expression.genes),
                          .kind = matrix.expression.kind};
    for (const std::int32_t row : rowOf) {
        dataset.expression.cells.addRow(matrix.expression.cells[row]);
    }
    auto& notices = dataset.summary.notices;
    notices.insert(notices.end(), matrix.summary.notices.begin(), matrix.summary.notices.end());
    if (matrix.cells.size() > rowOf.size()) {
        notices.push_back(std::format("Left out {} of the matrix with no position.",
                                      counted(matrix.cells.size() - rowOf.size(), "cell")));
    }
}

void readManifest(const fs::path& file, Dataset& dataset) {
    const auto manifest = nlohmann::json::parse(std::ifstream(file), nullptr, false);
    if (!manifest.is_object() || !manifest.contains("format") ||
        manifest["format"] != xenium::formatVersion) {
        throw InputError(file, "",
                         "is unfinished, damaged or from a later Juxta. Write the folder again, or "
                         "update Juxta.");
    }
    dataset.simulated = manifest.contains("simulated") && manifest["simulated"] == true;
}

} // namespace

fs::path xenium::findTable(const fs::path& folder, const std::string& name) {
    for (const char* extension : extensions) {
        if (fs::path file = folder / (name + extension); fs::is_regular_file(file)) {
            return file;
        }
    }
    return {};
}

Dataset readXeniumFolder(const fs::path& folder, const Job& job) {
    Dataset dataset{.name = fs::canonical(folder).filename().string(), .inMicrometres = true};
    const auto source = [&](const fs::path& file) -> std::optional<fs::path> {
        if (!fs::is_regular_file(file)) {
            return std::nullopt;
        }
        return dataset.sources.emplace_back(file);
    };
    const auto transcripts = source(xenium::findTable(folder, xenium::transcripts));
    const auto cells = source(xenium::findTable(folder, xenium::cells));
    const auto matrix = cells ? source(folder / xenium::matrix) : std::nullopt;
    if (!transcripts && !matrix) {
        throw InputError(
            folder, "",
            "is not a Xenium folder: it has neither transcripts.parquet nor cells.parquet with "
            "cell_feature_matrix.h5. Choose the folder that holds them, or a table or .h5ad file.");
    }
    if (const auto file = source(folder / xenium::manifest)) {
        readManifest(*file, dataset);
    }
    if (const auto file = source(xenium::findTable(folder, xenium::nuclei))) {
        dataset.nuclei = readOutlines(*file, dataset.summary, job);
    }
    if (const auto file = source(xenium::findTable(folder, xenium::cellOutlines))) {
        dataset.cellOutlines = readOutlines(*file, dataset.summary, job);
    }

    Labels assigned = transcripts ? readTranscripts(*transcripts, dataset, job) : Labels();
    if (cells) {
        const Table table(*cells, job);
        cell_table::readPositions(dataset, table, table.require({"cellid"}, "cell_id"));
        adoptAnnotations(dataset, cell_table::columnsOf(table));
        matchToCells(assigned, *cells, dataset);
    } else {
        assigned = assigned.sorted();
        dataset.cells.ids = assigned.names;
        dataset.cells.positions =
            meanPositions(*dataset.transcripts, assigned.codes, assigned.names.size());
    }
    dataset.cellOfTranscript = std::move(assigned.codes);

    if (matrix) {
        addMatrix(*matrix, dataset, job);
    } else {
        job.report("Counting transcripts");
        dataset.expression =
            countTranscripts(*dataset.transcripts, dataset.cellOfTranscript, dataset.cells.size());
        if (!cells && dataset.cells.size() > 0) {
            dataset.summary.notices.emplace_back(
                "The folder has no cell table, so the cells as opened come from the cell_id of "
                "each transcript.");
        }
    }
    return dataset;
}

} // namespace juxta
