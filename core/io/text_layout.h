#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace juxta {

/// Where the table lies in a delimited text file.
struct TextLayout {
    char separator = ',';
    std::vector<std::string> columnNames;
    std::size_t headerOffset = 0; ///< In bytes
    std::size_t dataOffset = 0;
    std::size_t firstDataLine = 0; ///< Counted from 1
};

/// Finds the separator and the header from the start of a file, passing over a byte-order mark,
/// titles and blank rows. A header that is one field short, as R writes it, gains an unnamed
/// first column. `file` is only for messages.
TextLayout detectLayout(std::string_view start, const std::filesystem::path& file);

/// The same, for a file whose supposed header is its first row.
inline TextLayout withoutHeader(TextLayout layout) {
    layout.dataOffset = layout.headerOffset;
    --layout.firstDataLine;
    return layout;
}

} // namespace juxta
