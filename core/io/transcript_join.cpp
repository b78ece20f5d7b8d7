#include "core/io/transcript_join.h"

#include "core/base/text.h"
#include "core/io/cell_keys.h"
#include "core/io/choose_table.h"
#include "core/io/transcript_table.h"

#include <algorithm>
#include <format>
#include <numeric>

namespace juxta {
namespace {

using Rows = std::vector<std::int32_t>;
using Ids = std::vector<std::uint64_t>;

ColumnNames withFirst(std::string_view name, ColumnNames names) {
    names.insert(names.begin(), name);
    return names;
}

const ColumnNames idNames = {"transcriptid"};
const ColumnNames rowNames = {"rowindex"};
const ColumnNames geneNames = TranscriptColumns().gene;
// Proseg moves transcripts, and keeps where they were as "observed".
const ColumnNames xNames = withFirst("observedx", TranscriptColumns().x);
const ColumnNames yNames = withFirst("observedy", TranscriptColumns().y);

/// Allows for positions that were written with two decimals.
constexpr double tolerance = 0.02;

/// Empty for a column that is absent, or holds something else, as MERSCOPE's transcript_id does.
Ids idsIn(const Table& table, const ColumnNames& names) {
    const auto column = table.find(names);
    try {
        return column ? table.wholeNumbers(*column) : Ids();
    } catch (const InputError&) {
        return {};
    }
}

/// For each of `wanted`, its first position in `available`, or noLabel.
Rows matchIds(const Ids& wanted, const Ids& available, const Job& job) {
    Rows order(available.size());
    std::iota(order.begin(), order.end(), 0);
    const auto idAt = [&](std::int32_t row) { return available[row]; };
    std::ranges::stable_sort(order, {}, idAt);
    Rows rows;
    rows.reserve(wanted.size());
    for (const std::uint64_t id : wanted) {
        job.throwIfCancelled();
        const auto found = std::ranges::lower_bound(order, id, {}, idAt);
        rows.push_back(found != order.end() && idAt(*found) == id ? *found : noLabel);
    }
    return rows;
}

/// The row of each kept transcript in the file that it was read from.
Ids sourceRows(const Dataset& dataset, const Job& job) {
    const Ids& ids = dataset.transcripts->ids;
    const auto file = std::ranges::find_if(dataset.sources, [&](const auto& source) {
        const std::string stem = tableStem(source);
        return !stem.empty() && std::filesystem::is_regular_file(source) &&
               (dataset.sources.size() == 1 || stem.find("transcripts") != std::string::npos);
    });
    if (file == dataset.sources.end() || !findName(Table::headerOf(*file), idNames)) {
        return ids;
    }
    // With the genes, a row that lacks its id is not taken for a blank one.
    const Table table(*file, job, withFirst(idNames.front(), geneNames));
    const Rows rows = matchIds(ids, idsIn(table, idNames), job);
    // Transcripts that had no ids of their own were numbered by row.
    return std::ranges::count(rows, noLabel) > 0 ? ids : Ids(rows.begin(), rows.end());
}

Rows matchSourceRows(const Table& table, const Dataset& dataset, const Job& job) {
    const Ids numbers = idsIn(table, rowNames);
    const std::size_t read = std::max(dataset.summary.transcriptsRead, dataset.transcripts->size());
    if (numbers.empty() || std::ranges::max(numbers) >= read) {
        return {};
    }
    return matchIds(sourceRows(dataset, job), numbers, job);
}

/// The gene of each row, as the transcripts code it. Empty for a table without genes.
Rows genesIn(const Table& table, const Transcripts& transcripts) {
    const auto column = table.find(geneNames);
    Labels genes = column ? table.labels(*column) : Labels();
    recode(genes.codes, matchNames(genes.names, transcripts.genes.names));
    return std::move(genes.codes);
}

/// Sorted, those near a point lie in a few short runs.
struct Place {
    std::int32_t gene = 0;
    double strip = 0;
    double y = 0;
    std::int32_t row = 0;

    auto operator<=>(const Place&) const = default;
};

double stripOf(double x) {
    return std::floor(x / (2 * tolerance));
}

Rows matchPositions(const Table& table, double scale, const Rows& genes,
                    const Transcripts& transcripts, const Job& job) {
    const auto xColumn = table.find(xNames);
    const auto yColumn = table.find(yNames);
    if (!xColumn || !yColumn || genes.empty()) {
        return {};
    }
    const std::vector<double> x = table.numbersOrMissing(*xColumn);
    const std::vector<double> y = table.numbersOrMissing(*yColumn);
    std::vector<Place> places;
    for (std::size_t row = 0; row < x.size(); ++row) {
        if (std::isfinite(x[row] + y[row])) {
            places.push_back({genes[row], stripOf(scale * x[row]), scale * y[row],
                              static_cast<std::int32_t>(row)});
        }
    }
    std::ranges::sort(places);

    Rows rows(transcripts.size(), noLabel);
    std::vector<bool> taken(x.size());
    for (std::size_t transcript = 0; transcript < rows.size(); ++transcript) {
        job.throwIfCancelled();
        const Point point = transcripts.position(transcript);
        const std::int32_t gene = transcripts.genes.codes[transcript];
        double nearest = tolerance;
        for (const double strip : {stripOf(point.x - tolerance), stripOf(point.x + tolerance)}) {
            const Place last{gene, strip, point.y + tolerance};
            for (auto place =
                     std::ranges::lower_bound(places, Place{gene, strip, point.y - tolerance});
                 place != places.end() && *place < last; ++place) {
                const double gap = distance(point, {scale * x[place->row], place->y});
                if (gap < nearest && !taken[place->row]) {
                    nearest = gap;
                    rows[transcript] = place->row;
                }
            }
        }
        if (rows[transcript] != noLabel) {
            taken[rows[transcript]] = true;
        }
    }
    return rows;
}

} // namespace

ColumnNames transcriptKeyColumns() {
    ColumnNames all;
    for (const ColumnNames* names : {&idNames, &rowNames, &geneNames, &xNames, &yNames}) {
        all.insert(all.end(), names->begin(), names->end());
    }
    return all;
}

TranscriptJoin joinTranscripts(const Table& table, const Dataset& dataset, const Job& job) {
    const Transcripts& transcripts = *dataset.transcripts;
    const Rows genes = genesIn(table, transcripts);
    if (!table.find(idNames) && !table.find(rowNames) && (genes.empty() || !table.find(xNames))) {
        throw InputError(table.file(), "header",
                         "has neither transcript ids nor genes with positions. Choose the tool's "
                         "table that has a row for each transcript.");
    }
    job.report("Matching transcripts");
    // The table may cover a part of the tissue, and may list what Juxta's filters left out.
    const double kept = transcripts.size();
    const double keptShare = kept / std::max<double>(kept, dataset.summary.transcriptsRead);
    const double shared = std::min(kept, keptShare * table.rowCount());

    TranscriptJoin join;
    std::size_t most = 0;
    const auto accept = [&](Rows rows, const char* by) {
        // Ids and row numbers recur in other tissues, but not with the same genes.
        std::size_t conflicts = 0;
        for (std::size_t at = 0; at < rows.size() && !genes.empty(); ++at) {
            if (rows[at] != noLabel && genes[rows[at]] != transcripts.genes.codes[at]) {
                rows[at] = noLabel;
                ++conflicts;
            }
        }
        const std::size_t matched = rows.size() - std::ranges::count(rows, noLabel);
        most = std::max(most, matched);
        join = {.rows = std::move(rows), .matched = matched, .by = by};
        return 2 * matched > shared && 10 * conflicts < matched;
    };
    if (accept(matchIds(transcripts.ids, idsIn(table, idNames), job), "id") ||
        accept(matchSourceRows(table, dataset, job), "row") ||
        accept(matchPositions(table, 1, genes, transcripts, job), "gene and position") ||
        accept(matchPositions(table, cosmxUmPerPixel, genes, transcripts, job),
               "gene and position, in CosMx pixels")) {
        return join;
    }
    throw InputError(table.file(), "",
                     std::format("matches only {} of the {} of this data set. Choose a "
                                 "segmentation of the same tissue, in the same units.",
                                 withCommas(most), counted(transcripts.size(), "transcript")));
}

} // namespace juxta
