#include "core/io/text_parsing.h"

#include "core/base/text.h"
#include "core/io/arrow_support.h"
#include "core/io/number_cache.h"

#include <algorithm>
#include <arrow/array.h>
#include <arrow/array/builder_binary.h>
#include <arrow/csv/parser.h>
#include <arrow/util/utf8.h>
#include <cmath>
#include <format>

namespace juxta {
namespace {

using arrow::csv::BlockParser;

/// Adapts a function of a field's text to Arrow's visitors.
auto onText(auto visit) {
    return [visit](const std::uint8_t* bytes, std::uint32_t size, bool) mutable {
        visit(std::string_view(reinterpret_cast<const char*>(bytes), size));
        return arrow::Status::OK();
    };
}

/// Takes what Arrow has split into fields, some rows at a time.
class Collector {
public:
    Collector(const TextColumns& columns, ArrowGuard check, std::size_t bytes)
        : columns_(&columns), check_(std::move(check)), texts_(columns.texts.size()),
          entries_(columns.values.size()) {
        result_.isFaulty.resize(columns.values.size());
        if (!columns.values.empty()) {
            result_.values.values.reserve(bytes / 2 + 1); // A digit and a separator for each
        }
    }

    /// The parser has left out the rows on `skippedLines`.
    void add(const BlockParser& rows, std::size_t line, std::span<const std::size_t> skippedLines) {
        findFilled(rows);
        for (std::size_t index = 0; index < texts_.size(); ++index) {
            addTexts(rows, index);
        }
        parseValues(rows);
        for (std::size_t row = 0; row < filled_.size(); ++row, ++line) {
            for (; !skippedLines.empty() && skippedLines.front() == line; ++line) {
                skippedLines = skippedLines.subspan(1);
            }
            if (filled_[row] != 0) {
                addRow(row, line);
            }
        }
    }

    ParsedText finish() {
        for (arrow::StringBuilder& builder : texts_) {
            result_.texts.push_back(check_(builder.Finish()));
        }
        return std::move(result_);
    }

private:
    void visit(const BlockParser& rows, std::uint32_t column, auto use) const {
        check_(rows.VisitColumn(static_cast<std::int32_t>(column),
                                onText([use, row = std::size_t{0}](std::string_view text) mutable {
                                    use(row++, text);
                                })));
    }

    void findFilled(const BlockParser& rows) {
        filled_.assign(rows.num_rows(), 0);
        for (const auto* columns : {&columns_->texts, &columns_->values}) {
            for (const std::uint32_t column : *columns) {
                if (std::ranges::find(filled_, 0) == filled_.end()) {
                    return;
                }
                visit(rows, column, [&](std::size_t row, std::string_view text) {
                    filled_[row] |= trimmed(text).empty() ? 0 : 1;
                });
            }
        }
    }

    void addTexts(const BlockParser& rows, std::size_t index) {
        arrow::StringBuilder& builder = texts_[index];
        std::int64_t bytes = 0;
        visit(rows, columns_->texts[index],
              [&](std::size_t, std::string_view text) { bytes += std::ssize(text); });
        check_(builder.Reserve(rows.num_rows()));
        check_(builder.ReserveData(bytes));
        visit(rows, columns_->texts[index], [&](std::size_t row, std::string_view text) {
            if (filled_[row] != 0) {
                builder.UnsafeAppend(text);
            }
        });
    }

    void parseValues(const BlockParser& rows) {
        if (columns_->values.empty() || rows.num_rows() == 0) {
            return;
        }
        thread_local NumberCache cache;
        const char* limit = nullptr;
        check_(rows.VisitLastRow(
            onText([&](std::string_view text) { limit = std::to_address(text.end()); })));
        const std::size_t width = columns_->values.size();
        dense_.resize(filled_.size() * width);
        for (std::size_t index = 0; index < width; ++index) {
            visit(rows, columns_->values[index],
                  [&numbers = cache, to = &dense_[index], width, limit](std::size_t row,
                                                                        std::string_view text) {
                      to[row * width] = numbers(text, limit);
                  });
        }
    }

    void addRow(std::size_t row, std::size_t line) {
        std::vector<RowPlace>& places = result_.places;
        if (const std::size_t kept = result_.values.size();
            places.empty() || line - places.back().line != kept - places.back().row) {
            places.push_back({.row = kept, .line = line});
        }
        const auto values = std::span(dense_).subspan(row * entries_.size(), entries_.size());
        std::size_t count = 0;
        for (std::uint32_t index = 0; index < values.size(); ++index) {
            const float value = values[index];
            if (!std::isfinite(value)) [[unlikely]] {
                result_.isFaulty[index] = true;
            }
            // Without a branch, since which values are zero cannot be predicted.
            entries_[count] = {.gene = index, .value = value};
            count += static_cast<std::size_t>(value != 0);
        }
        result_.values.addRow(std::span(entries_).first(count));
    }

    const TextColumns* columns_;
    ArrowGuard check_;
    std::vector<arrow::StringBuilder> texts_;
    std::vector<std::uint8_t> filled_;
    std::vector<float> dense_;
    std::vector<Expression::Entry> entries_;
    ParsedText result_;
};

void requireUtf8(const ParsedText& parsed, const std::vector<std::string>& names,
                 const std::filesystem::path& file) {
    for (std::size_t column = 0; column < names.size(); ++column) {
        const auto& texts = static_cast<const arrow::StringArray&>(*parsed.texts[column]);
        for (std::int64_t row = 0; row < texts.length(); ++row) {
            if (!arrow::util::ValidateUTF8(texts.GetView(row))) {
                throw InputError(file,
                                 std::format("line {}, column \"{}\"", lineOf(row, parsed.places),
                                             names[column]),
                                 "is not UTF-8 text. Save the table as \"CSV UTF-8\".");
            }
        }
    }
}

} // namespace

std::size_t lineOf(std::size_t row, std::span<const RowPlace> places) {
    const RowPlace& from = *std::prev(std::ranges::upper_bound(places, row, {}, &RowPlace::row));
    return from.line + row - from.row;
}

ParsedText parseText(std::string_view text, std::size_t firstLine, const TextLayout& layout,
                     const TextColumns& columns, const std::filesystem::path& file) {
    std::size_t line = firstLine;
    std::optional<InputError> badRow;
    std::vector<std::size_t> skippedLines;
    arrow::csv::ParseOptions parsing;
    parsing.delimiter = layout.separator;
    parsing.quoting = parsing.newlines_in_values = text.find('"') != std::string_view::npos;
    parsing.ignore_empty_lines = false; // Keeps line numbers true
    parsing.invalid_row_handler = [&](const arrow::csv::InvalidRow& row) {
        if (row.text.find_first_not_of(",;|\t ") == std::string_view::npos) {
            skippedLines.push_back(line + row.number - 1);
            return arrow::csv::InvalidRowResult::Skip;
        }
        badRow.emplace(file, std::format("line {}", line + row.number - 1),
                       std::format("has {} where the header has {}. Complete or remove that line.",
                                   counted(row.actual_columns, "value"), row.expected_columns));
        return arrow::csv::InvalidRowResult::Error;
    };
    // Few enough rows to stay in the cache, since they are gone through once for each column.
    const auto width = static_cast<std::int32_t>(layout.columnNames.size());
    BlockParser rows(parsing, width, 1, std::max(16, 8192 / width));
    const ArrowGuard check = textGuard(file);
    Collector collector(columns, check, text.size());
    for (std::string_view rest = text; !rest.empty(); skippedLines.clear()) {
        std::uint32_t used = 0;
        const arrow::Status status = rows.ParseFinal(rest, &used);
        if (badRow) {
            throw InputError(*badRow);
        }
        check(status.ok() && used == 0 ? arrow::Status::Invalid("a row has no end") : status);
        collector.add(rows, line, skippedLines);
        line += rows.total_num_rows();
        rest.remove_prefix(used);
    }
    ParsedText parsed = collector.finish();
    // Checking the whole text is many times faster than checking each value.
    arrow::util::InitializeUTF8();
    if (!arrow::util::ValidateUTF8(text)) {
        requireUtf8(parsed, take(layout.columnNames, columns.texts), file);
    }
    return parsed;
}

} // namespace juxta
