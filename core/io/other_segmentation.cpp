#include "core/io/other_segmentation.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/io/choose_table.h"
#include "core/io/transcript_join.h"

#include <array>
#include <format>

namespace juxta {
namespace {

/// How a tool writes its assignment.
struct Dialect {
    std::string_view name;
    std::string_view cellColumn;
    std::string_view noCell; ///< Besides a missing value
};

// Tools copy the vendor's cell_id from their input, so that name comes last.
constexpr std::array dialects = {Dialect{"segger", "seggercellid", ""},
                                 Dialect{"Proseg", "assignment", "4294967295"},
                                 Dialect{"Baysor", "cell", "0"}, Dialect{"", "cellid", "-1"}};

const ColumnNames noiseNames = {"isnoise", "background"};
constexpr std::string_view similarityName = "seggersimilarity";
constexpr std::string_view thresholdName = "similaritythreshold";

ColumnNames wantedColumns() {
    ColumnNames names = transcriptKeyColumns();
    std::ranges::transform(dialects, std::back_inserter(names), &Dialect::cellColumn);
    names.insert(names.end(), noiseNames.begin(), noiseNames.end());
    names.insert(names.end(), {similarityName, thresholdName});
    return names;
}

/// The cell of each row, or none where the tool itself would not count the transcript.
Labels cellsIn(const Table& table, const Dialect& dialect) {
    Labels cells = table.labels(table.require({dialect.cellColumn}, "the cell"));
    std::vector<std::int32_t> mapping;
    mapping.reserve(cells.names.size());
    for (const std::string& name : cells.names) {
        const bool none =
            name == dialect.noCell || isMissing(name) || isOneOf(name, {"unassigned", "none"});
        mapping.push_back(none ? noLabel : static_cast<std::int32_t>(mapping.size()));
    }
    recode(cells.codes, mapping);

    const auto noiseColumn = table.find(noiseNames);
    const Labels noise = noiseColumn ? table.labels(*noiseColumn) : Labels();
    // segger lists every transcript's best candidate, and leaves the cut to the reader.
    const auto similarityColumn = table.find({similarityName});
    const auto thresholdColumn = table.find({thresholdName});
    const bool cut = similarityColumn && thresholdColumn;
    const auto similarity = cut ? table.numbersOrMissing(*similarityColumn) : std::vector<double>();
    const auto threshold = cut ? table.numbersOrMissing(*thresholdColumn) : std::vector<double>();
    for (std::size_t row = 0; row < cells.codes.size(); ++row) {
        const bool passes = !cut || similarity[row] >= threshold[row];
        if (!passes || noise[row].find_first_of("tT1") == 0) {
            cells.codes[row] = noLabel;
        }
    }
    return cells;
}

/// Ids and row numbers also match those of another tissue, but its cells then lie scattered: far
/// wider than if they shared the area equally.
bool cellsAreScattered(const Transcripts& transcripts, const Labels& cells) {
    const std::vector<Point> centres = meanPositions(transcripts, cells.codes, cells.names.size());
    std::vector<double> sizes(centres.size());
    std::vector<float> distances;
    Box bounds;
    for (std::size_t transcript = 0; transcript < transcripts.size(); ++transcript) {
        const Point point = transcripts.position(transcript);
        bounds.include(point);
        if (const std::int32_t cell = cells.codes[transcript]; cell != noLabel) {
            ++sizes[cell];
            distances.push_back(static_cast<float>(distance(point, centres[cell])));
        }
    }
    if (distances.empty()) {
        return false;
    }
    // Weighted by size, so that many small fragments do not shrink each cell's share.
    const double shareOfSide =
        std::sqrt(std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0)) /
        distances.size();
    return median(std::move(distances)) > shareOfSide * (bounds.size().x + bounds.size().y) / 2;
}

} // namespace

OtherSegmentation readOtherSegmentation(const std::filesystem::path& fileOrFolder, Dataset& dataset,
                                        const Job& job) {
    const Transcripts& transcripts = *dataset.transcripts;
    if (transcripts.size() == 0) {
        throw InputError(fileOrFolder, "",
                         "cannot be compared, because the data set has no transcripts. Open the "
                         "folder that was segmented.");
    }
    const std::filesystem::path file =
        chooseTable(fileOrFolder,
                    {"segger_segmentation", "segger_transcripts", "transcript-metadata",
                     "assignment", "segmentation", "molecules"},
                    "result of Baysor, Proseg, segger or Juxta under its usual name");
    const Table table(file, job, wantedColumns());
    const auto* dialect = std::ranges::find_if(
        dialects, [&](const Dialect& each) { return table.find({each.cellColumn}).has_value(); });
    if (dialect == dialects.end()) {
        throw InputError(
            file, "header",
            "has no column for the cell of each transcript. Choose Baysor's "
            "segmentation.csv, Proseg's transcript-metadata or segger's Parquet file.");
    }
    const TranscriptJoin join = joinTranscripts(table, dataset, job);
    const std::string fileName = file.filename().string();
    OtherSegmentation other{.name = dialect->name.empty() ? fileName : std::string(dialect->name),
                            .cellOfTranscript =
                                cellsIn(table, *dialect).rowsAt(join.rows).sorted()};
    if (cellsAreScattered(transcripts, other.cellOfTranscript)) {
        throw InputError(file, "",
                         std::format("matches these transcripts by {}, but its cells would be "
                                     "scattered over the tissue. Choose a segmentation of the same "
                                     "tissue and the same transcript file.",
                                     join.by));
    }

    std::string notice =
        std::format("For comparison, {} has {}. Of its {}, {} matched a transcript by {}.",
                    fileName, counted(other.cellOfTranscript.names.size(), "cell"),
                    counted(table.rowCount(), "row"), withCommas(join.matched), join.by);
    if (join.matched < transcripts.size()) {
        notice += std::format(" Counted as unassigned in it: {} that it does not list.",
                              counted(transcripts.size() - join.matched, "transcript"));
    }
    dataset.summary.notices.push_back(std::move(notice));
    dataset.sources.push_back(file);
    return other;
}

} // namespace juxta
