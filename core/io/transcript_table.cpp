#include "core/io/transcript_table.h"

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/data/team.h"
#include "core/io/cell_keys.h"
#include "core/io/conventions.h"
#include "core/spatial/rings.h"

#include <format>
#include <utility>

namespace juxta {
namespace {

constexpr double lowestQuality = 20;
constexpr double bytesPerTranscript = 24;

const ColumnNames idNames = {"transcriptid"};
const ColumnNames nuclearNames = {"overlapsnucleus", "innucleus", "isnuclear", "nuclear",
                                  "cellcomp"};

/// What the header says about the whole table.
struct Layout {
    const TranscriptColumns* columns = nullptr;
    bool hasIds = false;
    bool cellsPerField = false;
};

/// The kept transcripts of some rows.
struct Piece {
    Transcripts kept;
    Labels cells;
    std::vector<std::uint8_t> nuclear;
    ImportSummary summary;
    std::vector<std::string> samples;
    bool numberedByRow = false;
};

/// For each row, whether `test` holds for its text.
std::vector<std::uint8_t> rowsWhere(const Labels& labels, bool (*test)(std::string_view)) {
    std::vector<std::uint8_t> ofName(labels.names.size());
    std::ranges::transform(labels.names, ofName.begin(), test);
    std::vector<std::uint8_t> ofRow(labels.codes.size());
    std::ranges::transform(labels.codes, ofRow.begin(), [&](std::int32_t code) -> std::uint8_t {
        return code == noLabel ? 0 : ofName[code];
    });
    return ofRow;
}

Piece readPiece(const Table& table, const Layout& layout) {
    const TranscriptColumns& columns = *layout.columns;
    const Labels features =
        table.labels(table.require(columns.gene, "the gene, such as feature_name"));
    const auto x = table.numbersOrMissing(table.require(columns.x, "X, such as x_location"));
    const auto y = table.numbersOrMissing(table.require(columns.y, "Y, such as y_location"));
    const auto qualityColumn = table.find({"qv"});
    const auto quality =
        qualityColumn ? table.numbersOrMissing(*qualityColumn) : std::vector<double>();
    const auto idColumn = layout.hasIds ? table.find(idNames) : std::nullopt;
    const auto ids = idColumn && table.holdsNumbers(*idColumn) ? table.wholeNumbers(*idColumn)
                                                               : std::vector<std::uint64_t>();
    const auto flags = [&](const ColumnNames& names, bool (*test)(std::string_view)) {
        const auto column = table.find(names);
        return column ? rowsWhere(table.labels(*column), test) : std::vector<std::uint8_t>();
    };
    const auto isControl = rowsWhere(features, isControlFeature);
    const auto isNoGene =
        flags({"isgene"}, [](std::string_view text) { return isOneOf(text, {"0", "false", "f"}); });
    const auto nuclear = flags(nuclearNames, [](std::string_view text) {
        return isOneOf(text, {"1", "true", "t", "yes", "nuclear", "nucleus"});
    });
    const auto cellColumn = table.find(columns.cell);
    const Labels cells = cellColumn ? cellKeys(table, *cellColumn, layout.cellsPerField) : Labels();

    Piece piece{.summary = {.transcriptsRead = x.size()}, .numberedByRow = ids.size() != x.size()};
    if (const auto column = table.find(names::sample)) {
        piece.samples = table.labels(*column).sorted().names;
    }
    std::vector<std::uint32_t> rows;
    rows.reserve(x.size());
    for (std::uint32_t row = 0; row < x.size(); ++row) {
        const double qv = quality.empty() ? lowestQuality : quality[row];
        if (features.codes[row] == noLabel || std::isnan(qv) ||
            !std::isfinite(static_cast<float>(x[row]) + static_cast<float>(y[row]))) {
            ++piece.summary.invalid;
        } else if (qv < lowestQuality) {
            ++piece.summary.lowQuality;
        } else if (isControl[row] != 0 || (!isNoGene.empty() && isNoGene[row] != 0)) {
            ++piece.summary.controls;
        } else {
            rows.push_back(row);
        }
    }
    const auto copyRows = [&](const auto& from, auto& to) {
        to.resize(from.empty() ? 0 : rows.size());
        for (std::size_t i = 0; i < to.size(); ++i) {
            to[i] = static_cast<std::decay_t<decltype(to)>::value_type>(from[rows[i]]);
        }
    };
    copyRows(ids, piece.kept.ids);
    if (piece.numberedByRow) {
        piece.kept.ids.assign(rows.begin(), rows.end());
    }
    copyRows(x, piece.kept.x);
    copyRows(y, piece.kept.y);
    copyRows(features.codes, piece.kept.genes.codes);
    copyRows(cells.codes, piece.cells.codes);
    copyRows(nuclear, piece.nuclear);
    piece.kept.genes.names = features.names;
    piece.cells.names = cells.names;
    return piece;
}

/// The pieces so far.
struct Whole {
    Transcripts kept;
    LabelsBuilder genes;
    LabelsBuilder cells;
    std::vector<std::uint8_t> nuclear;
    bool numberedByRow = false;
    team::Run own{.end = SIZE_MAX}; ///< Of the transcripts that pass the filters
    std::size_t passed = 0;

    /// Pages that stay unused cost no memory.
    void reserve(std::size_t rowsInFile) {
        const std::size_t rows = std::clamp(rowsInFile, kept.size(), own.end - own.begin);
        requireMemory(bytesPerTranscript * rows, "Opening " + counted(rows, "transcript"),
                      "Use a part of the slide, or a larger computer.");
        kept.ids.reserve(rows);
        kept.x.reserve(rows);
        kept.y.reserve(rows);
        genes.labels.codes.reserve(rows);
        cells.labels.codes.reserve(rows);
    }

    void add(Piece& piece, ImportSummary& summary) {
        const std::size_t first = std::exchange(passed, passed + piece.kept.size());
        const std::size_t begin = std::clamp(own.begin, first, passed) - first;
        const std::size_t end = std::clamp(own.end, first, passed) - first;
        const auto append = [&](auto& to, const auto& from) {
            if (!from.empty()) {
                to.insert(to.end(), from.begin() + begin, from.begin() + end);
            }
        };
        const auto appendLabels = [&](LabelsBuilder& to, Labels& from) {
            std::vector<std::int32_t> mapping(from.names.size());
            std::ranges::transform(from.names, mapping.begin(),
                                   [&](const std::string& name) { return to.codeOf(name); });
            recode(from.codes, mapping);
            append(to.labels.codes, from.codes);
        };
        if (piece.numberedByRow) {
            numberedByRow = true;
            std::ranges::for_each(piece.kept.ids,
                                  [&](std::uint64_t& row) { row += summary.transcriptsRead; });
        }
        append(kept.ids, piece.kept.ids);
        append(kept.x, piece.kept.x);
        append(kept.y, piece.kept.y);
        append(nuclear, piece.nuclear);
        appendLabels(genes, piece.kept.genes);
        appendLabels(cells, piece.cells);
        summary.transcriptsRead += piece.summary.transcriptsRead;
        summary.lowQuality += piece.summary.lowQuality;
        summary.controls += piece.summary.controls;
        summary.invalid += piece.summary.invalid;
    }
};

void requireOneSample(LabelsBuilder& seen, const std::vector<std::string>& further,
                      const std::filesystem::path& file) {
    std::ranges::for_each(further, [&](const std::string& name) { seen.codeOf(name); });
    if (seen.labels.names.size() > 1) {
        throw InputError(
            file, "",
            std::format("lists transcripts of several samples ({}), whose cells would be mixed. "
                        "Save a file for each, or remove that column if they are one tissue.",
                        listSome(seen.labels.names)));
    }
}

/// In the order of the files, with the rows of the piece's file where it states them.
void forEachPiece(std::span<const std::filesystem::path> files, const TranscriptColumns& columns,
                  bool wantsNuclear, const Job& job,
                  const std::function<void(Piece&, std::size_t)>& use) {
    LabelsBuilder samples;
    for (const std::filesystem::path& file : files) {
        const std::vector<std::string> header = Table::headerOf(file);
        // MERSCOPE, which has barcodes, names the gene's transcript by transcript_id.
        const Layout layout{.columns = &columns,
                            .hasIds = !findName(header, {"barcodeid"}),
                            .cellsPerField = isCosmxHeader(header)};
        std::vector<std::string> keys = {"qv", "isgene", layout.cellsPerField ? "fov" : "qv"};
        for (const ColumnNames& names : {names::sample, columns.gene, columns.x, columns.y,
                                         columns.cell, layout.hasIds ? idNames : ColumnNames(),
                                         wantsNuclear ? nuclearNames : ColumnNames()}) {
            if (const auto column = findName(header, names)) {
                keys.push_back(nameKey(header[*column]));
            }
        }
        Table::inPieces(file, job, {keys.begin(), keys.end()}, [&](const Table& table) {
            return [&, rows = table.rowsInFile(),
                    piece = std::make_shared<Piece>(readPiece(table, layout))] {
                requireOneSample(samples, piece->samples, file);
                use(*piece, rows);
            };
        });
    }
}

/// The hull of a cell's nuclear transcripts, some of which other ranks may hold.
std::vector<std::vector<Point>> hullsOfNuclei(const Whole& whole, const Job& job) {
    const Labels& cells = whole.cells.labels;
    const auto points = Ragged<Point>::gather(cells.names.size(), [&](const auto& add) {
        for (std::size_t transcript = 0; transcript < cells.codes.size(); ++transcript) {
            if (whole.nuclear[transcript] != 0 && cells.codes[transcript] != noLabel) {
                add(cells.codes[transcript], whole.kept.position(transcript));
            }
        }
    });
    std::vector<std::vector<Point>> hulls(points.size());
    parallelFor(points.size(), 256, job,
                [&](std::size_t cell) { hulls[cell] = convexHull(points[cell]); });
    if (!team::isAlone()) {
        for (std::size_t cell = 0; cell < hulls.size(); ++cell) {
            // Too few for a hull here, they may still be corners of the whole.
            if (hulls[cell].empty()) {
                hulls[cell].assign(points[cell].begin(), points[cell].end());
            }
        }
        const Ragged<Point> corners = team::joinedRows(Ragged<Point>::from(hulls));
        parallelFor(corners.size(), 256, job,
                    [&](std::size_t cell) { hulls[cell] = convexHull(corners[cell]); });
    }
    return hulls;
}

void outlineNuclei(const Whole& whole, Dataset& dataset, const Job& job) {
    const std::vector<std::vector<Point>> hulls = hullsOfNuclei(whole, job);
    dataset.nuclei.owners.names = whole.cells.labels.names;
    for (std::size_t cell = 0; cell < hulls.size(); ++cell) {
        if (!hulls[cell].empty()) {
            dataset.nuclei.rings.addRow(hulls[cell]);
            dataset.nuclei.owners.codes.push_back(static_cast<std::int32_t>(cell));
        }
    }
    if (dataset.nuclei.size() > 0) {
        dataset.summary.notices.emplace_back(
            "Each nucleus is outlined around the transcripts that the table marks as nuclear.");
    }
}

} // namespace

bool listsTranscripts(const std::vector<std::string>& header) {
    const TranscriptColumns columns;
    return findName(header, columns.gene) && findName(header, columns.x) &&
           findName(header, columns.y);
}

bool statesMicrometres(const std::vector<std::string>& header) {
    // MERSCOPE has barcodes. Others use global_x for pixels too.
    return findName(header, {"xlocation", "xum"}) ||
           (findName(header, {"globalx"}) && findName(header, {"barcodeid"}));
}

Labels readTranscripts(std::span<const std::filesystem::path> files,
                       const TranscriptColumns& columns, Dataset& dataset, const Job& job) {
    Whole whole;
    const bool wantsNuclear = dataset.nuclei.size() == 0;
    if (!team::isAlone()) {
        std::size_t count = 0;
        forEachPiece(files, columns, false, job,
                     [&](const Piece& piece, std::size_t) { count += piece.kept.size(); });
        if (count < team::size()) {
            throw InputError(files.front(), "", "has fewer transcripts than there are ranks.");
        }
        whole.own = team::runOf(team::rank(), count);
    }
    forEachPiece(files, columns, wantsNuclear, job, [&](Piece& piece, std::size_t rowsInFile) {
        whole.reserve(rowsInFile);
        whole.add(piece, dataset.summary);
    });
    if (whole.numberedByRow) {
        dataset.summary.notices.emplace_back(
            "The transcripts have no ids and are numbered by row, from 0.");
    }
    const std::size_t count = whole.kept.size();
    if (whole.cells.labels.codes.size() != count) {
        whole.cells = {};
    } else if (whole.nuclear.size() == count && wantsNuclear) {
        outlineNuclei(whole, dataset, job);
    }
    whole.kept.genes = std::move(whole.genes.labels);
    sortNames(whole.kept.genes);
    dataset.transcripts = std::make_shared<Transcripts>(std::move(whole.kept));
    return std::move(whole.cells.labels);
}

} // namespace juxta
