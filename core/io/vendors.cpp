#include "core/io/vendors.h"

#include "core/base/text.h"
#include "core/io/transcript_table.h"

#include <format>
#include <ranges>

namespace juxta::vendor {
namespace {

/// A matrix that is in order already, as most are, is not copied.
Ragged<Expression::Entry> matchedRows(Ragged<Expression::Entry> all,
                                      std::span<const std::int32_t> rows) {
    if (std::ranges::equal(rows, std::views::iota(0, static_cast<std::int32_t>(all.size())))) {
        return all;
    }
    Ragged<Expression::Entry> matched;
    for (const std::int32_t row : rows) {
        if (row != noLabel) {
            matched.addRow(all[row]);
        }
    }
    return matched;
}

} // namespace

std::optional<std::filesystem::path> source(Dataset& dataset, const VendorFolder& folder,
                                            const VendorFolder::Names& names) {
    const std::filesystem::path file = folder.find(names);
    return file.empty() ? std::nullopt : std::optional(dataset.sources.emplace_back(file));
}

void joinMatrix(Dataset& dataset, Dataset matrix, const std::filesystem::path& file) {
    const Cells& all = dataset.cells;
    const auto rowOf = matchNames(all.ids, matrix.cells.ids);
    dataset.expression = {.genes = std::move(matrix.expression.genes),
                          .cells = matchedRows(std::move(matrix.expression.cells), rowOf),
                          .kind = matrix.expression.kind};
    Cells cells;
    std::vector<std::int32_t> kept;
    for (std::size_t cell = 0; cell < all.size(); ++cell) {
        if (rowOf[cell] != noLabel) {
            cells.ids.push_back(all.ids[cell]);
            cells.positions.push_back(all.positions[cell]);
            kept.push_back(static_cast<std::int32_t>(cell));
        }
    }
    if (kept.empty()) {
        const auto example = [](const Cells& of) { return of.size() > 0 ? of.ids.back() : ""; };
        throw InputError(
            file, "cell ids",
            std::format("none is among those of the positions (\"{}\" here, \"{}\" there). Use "
                        "files of the same run, whose ids no spreadsheet has rounded.",
                        example(matrix.cells), example(all)));
    }
    auto& notices = dataset.summary.notices;
    std::ranges::move(matrix.summary.notices, std::back_inserter(notices));
    const auto report = [&](std::size_t count, const char* why) {
        if (count > kept.size()) {
            notices.push_back(std::format("Left out {} {} {}.",
                                          counted(count - kept.size(), "cell"), why,
                                          file.filename().string()));
        }
    };
    report(all.size(), "with no counts in");
    report(matrix.cells.size() - std::ranges::count(matrix.cells.ids, ""), "with no position of");
    cells.types = all.types.rowsAt(kept).sorted();
    cells.samples = all.samples.rowsAt(kept).sorted();
    dataset.cells = std::move(cells);
}

void addTranscripts(Dataset& dataset, const std::optional<std::filesystem::path>& file,
                    const Job& job) {
    if (file) {
        linkTranscripts(readTranscripts({&*file, 1}, {}, dataset, job), dataset, job);
    } else if (dataset.expression.cells.empty() && dataset.nuclei.size() > 0) {
        dataset.expression.cells.offsets.resize(dataset.cells.size() + 1);
        dataset.summary.notices.emplace_back(
            "There are outlines, but neither transcripts nor counts to analyse.");
    } else if (dataset.expression.cells.empty()) {
        throw InputError(dataset.name, "",
                         "has neither transcripts nor counts with positions of cells. Put the "
                         "run's other files in the same folder.");
    }
}

} // namespace juxta::vendor
