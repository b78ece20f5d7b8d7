#pragma once

#include "core/data/sparse_rows.h"
#include "core/io/text_layout.h"

#include <memory>

namespace arrow {
class Array;
}

namespace juxta {

/// From `row` on, the rows of a table and the lines of its file go in step.
struct RowPlace {
    std::size_t row = 0;
    std::size_t line = 0;
};

std::size_t lineOf(std::size_t row, std::span<const RowPlace> places);

/// The columns to keep of a file, each list in ascending order.
struct TextColumns {
    std::vector<std::uint32_t> texts;
    std::vector<std::uint32_t> values;
};

/// The rows of some text, less those that are blank in every kept column.
struct ParsedText {
    std::vector<std::shared_ptr<arrow::Array>> texts;
    /// A row for each row, whose columns are numbered as in TextColumns::values.
    SparseRows values;
    /// For each column of values, whether it holds anything but finite numbers.
    std::vector<bool> isFaulty;
    std::vector<RowPlace> places;
};

/// `text` is whole rows of the file, which is only named for messages.
ParsedText parseText(std::string_view text, std::size_t firstLine, const TextLayout& layout,
                     const TextColumns& columns, const std::filesystem::path& file);

} // namespace juxta
