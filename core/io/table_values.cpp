// The part of Table that turns columns of numbers into a sparse matrix.
#include "core/base/parallel.h"
#include "core/io/table.h"
#include "core/io/text_blocks.h"

#include <algorithm>
#include <utility>

namespace juxta {
namespace {

/// Ends the reading of values, which keeps too little to say what is wrong with one.
class FaultyValue : public std::exception {};

/// The values are the columns for which `isValue` holds and that start with nothing but numbers.
TextColumns chooseColumns(std::string_view start, const TextLayout& layout,
                          const std::function<bool(const std::string&)>& isValue,
                          const std::filesystem::path& file) {
    TextColumns columns;
    for (std::uint32_t column = 0; column < layout.columnNames.size(); ++column) {
        // The first may be ids under any name.
        (column > 0 && isValue(layout.columnNames[column]) ? columns.values : columns.texts)
            .push_back(column);
    }
    std::vector<bool> isFaulty;
    try {
        isFaulty =
            parseText(start.substr(layout.dataOffset), layout.firstDataLine, layout, columns, file)
                .isFaulty;
    } catch (const InputError&) {
        return columns; // The start may end within quotation marks. A true fault is met again.
    }
    std::vector<std::uint32_t> values;
    for (std::size_t index = 0; index < isFaulty.size(); ++index) {
        (isFaulty[index] ? columns.texts : values).push_back(columns.values[index]);
    }
    std::ranges::sort(columns.texts);
    columns.values = std::move(values);
    return columns;
}

/// `share` of the file has been read with these rows.
void append(SparseRows& all, const SparseRows& rows, double share) {
    const std::size_t before = all.values.size();
    if (const std::size_t needed = before + rows.values.size(); needed > all.values.capacity()) {
        // Room for the rest of the file saves copying, within reason where it is packed unevenly.
        all.values.reserve(static_cast<std::size_t>(1.5 * needed / std::max(share, 0.001)));
    }
    all.values.insert(all.values.end(), rows.values.begin(), rows.values.end());
    for (const std::size_t end : std::span(rows.offsets).subspan(1)) {
        all.offsets.push_back(before + end);
    }
}

SparseRows withoutZeros(const std::vector<std::vector<float>>& columns, std::size_t rowCount,
                        const Job& job) {
    // Without branches, since which values are zero cannot be predicted.
    std::vector<std::size_t> lengths(rowCount);
    parallelRanges(rowCount, 4096, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        for (const std::vector<float>& values : columns) {
            for (std::size_t row = begin; row < end; ++row) {
                lengths[row] += static_cast<std::size_t>(values[row] != 0);
            }
        }
    });
    SparseRows rows = rowsOfLengths(lengths);
    parallelFor(rowCount, 512, job, [&](std::size_t row) {
        const std::size_t end = rows.offsets[row + 1];
        std::size_t at = rows.offsets[row];
        for (std::uint32_t column = 0; at < end; ++column) {
            const float value = columns[column][row];
            rows.values[at] = {.gene = column, .value = value};
            at += static_cast<std::size_t>(value != 0);
        }
    });
    return rows;
}

} // namespace

Table Table::ofValues(const std::filesystem::path& file, const Job& job,
                      const std::function<bool(const std::string&)>& isValue) {
    if (isParquet(file)) {
        return {file, job};
    }
    const std::string start = startOfText(file);
    const TextLayout layout = detectLayout(start, file);
    const TextColumns columns = chooseColumns(start, layout, isValue, file);
    Table table(job, file);
    try {
        textInPieces(file, job, layout, columns, table.collector(),
                     [&](const ParsedText& parsed, double share) {
                         if (std::ranges::count(parsed.isFaulty, true) > 0) {
                             throw FaultyValue();
                         }
                         append(table.values_, parsed.values, share);
                     });
    } catch (const FaultyValue&) {
        // As text, decimal commas are understood and a bad value is named with its place.
        table.values_ = {};
        return {file, job};
    }
    std::vector<Chunks> all(layout.columnNames.size());
    for (std::size_t index = 0; index < columns.texts.size(); ++index) {
        all[columns.texts[index]] = std::move(table.columns_[index]);
    }
    table.columns_ = std::move(all);
    table.names_ = layout.columnNames;
    return table;
}

SparseRows Table::takeValues(const std::vector<std::uint32_t>& columns) {
    std::vector<std::int32_t> placesOfValues;
    std::vector<std::int32_t> placesOfOthers;
    std::size_t place = 0;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const bool wanted = place < columns.size() && columns[place] == column;
        const std::int32_t code = wanted ? static_cast<std::int32_t>(place++) : noLabel;
        if (columns_[column].empty()) {
            placesOfValues.push_back(code);
        } else if (wanted) {
            placesOfOthers.push_back(code);
        }
    }
    SparseRows values = std::exchange(values_, {});
    renumberColumns(values, placesOfValues);
    if (placesOfOthers.empty() && !placesOfValues.empty()) {
        return values;
    }
    std::vector<std::vector<float>> dense(placesOfOthers.size());
    parallelFor(dense.size(), 8, *job_, [&](std::size_t index) {
        const std::vector<double> checked = numbers(columns[placesOfOthers[index]]);
        dense[index].assign(checked.begin(), checked.end());
    });
    SparseRows others = withoutZeros(dense, rowCount_, *job_);
    renumberColumns(others, placesOfOthers);
    return placesOfValues.empty() ? std::move(others) : merged(values, others, *job_);
}

} // namespace juxta
