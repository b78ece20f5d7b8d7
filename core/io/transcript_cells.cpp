// The part of reading transcripts that ties them to cells.
#include "core/base/text.h"
#include "core/data/team.h"
#include "core/io/transcript_table.h"

#include <format>
#include <utility>

namespace juxta {
namespace {

/// Turns the codes into rows of the data set's cells.
void matchToCells(Labels& cellIds, Dataset& dataset) {
    const auto withCell = [&] {
        return team::combined(cellIds.codes.size() - std::ranges::count(cellIds.codes, noLabel));
    };
    const std::size_t named = withCell();
    recode(cellIds.codes, matchNames(cellIds.names, dataset.cells.ids));
    const std::size_t matched = withCell();
    if (named > 0 && matched == 0) {
        throw InputError(dataset.name, "",
                         "none of the cells that the transcripts name is in the table of cells. "
                         "Use files of the same run.");
    }
    if (matched < named) {
        dataset.summary.notices.push_back(
            std::format("Counted as unassigned: {} whose cell is not in the table of cells.",
                        counted(named - matched, "transcript")));
    }
}

/// Many tools write 0 for "no cell", and some for their first cell. Its size tells which.
void dropBackgroundCell(Labels& cellIds, ImportSummary& summary) {
    const auto zero = std::ranges::find(cellIds.names, "0");
    if (zero == cellIds.names.end()) {
        return;
    }
    std::vector<std::size_t> sizes(cellIds.names.size());
    for (const std::int32_t code : cellIds.codes) {
        if (code != noLabel) {
            ++sizes[code];
        }
    }
    team::combine(sizes);
    const auto code = static_cast<std::int32_t>(zero - cellIds.names.begin());
    const std::size_t size = std::exchange(sizes[code], 0);
    if (size > 2 * std::ranges::max(sizes)) {
        std::ranges::replace(cellIds.codes, code, noLabel);
        summary.notices.push_back(
            std::format("Counted as unassigned: {} of cell \"0\".", counted(size, "transcript")));
    }
}

} // namespace

void sortNames(Labels& labels) {
    // One place further on, so that noLabel needs no branch.
    std::vector<std::int32_t> seen(labels.names.size() + 1, noLabel);
    for (const std::int32_t code : labels.codes) {
        seen[code + 1] = code;
    }
    team::combine(seen, std::ranges::max);
    Labels used{.names = std::move(labels.names), .codes = {seen.begin() + 1, seen.end()}};
    used = used.sorted();
    recode(labels.codes, used.codes);
    labels.names = std::move(used.names);
}

void linkTranscripts(Labels cellIds, Dataset& dataset, const Job& job) {
    if (dataset.cells.size() > 0) {
        matchToCells(cellIds, dataset);
    } else {
        dropBackgroundCell(cellIds, dataset.summary);
        sortNames(cellIds);
        dataset.cells.ids = cellIds.names;
        dataset.cells.positions =
            meanPositions(*dataset.transcripts, cellIds.codes, cellIds.names.size());
        if (dataset.cells.size() > 0) {
            dataset.summary.notices.emplace_back(
                "There is no table of cells, so the cells as opened come from the cell id of each "
                "transcript.");
        }
    }
    dataset.cellOfTranscript = std::move(cellIds.codes);
    if (dataset.expression.cells.empty() && !team::isAlone()) {
        // One rank's transcripts would give wrong counts, and segmentation needs none.
        dataset.expression.cells.offsets.resize(dataset.cells.size() + 1);
    } else if (dataset.expression.cells.empty()) {
        if (dataset.cells.size() > 0 && dataset.cellOfTranscript.empty()) {
            dataset.summary.notices.emplace_back(
                "The cells have no counts: there is no matrix, and the transcripts name no cells. "
                "Segment them, or add the matrix to the folder.");
        }
        job.report("Counting transcripts");
        dataset.expression =
            countTranscripts(*dataset.transcripts, dataset.cellOfTranscript, dataset.cells.size());
    }
}

} // namespace juxta
