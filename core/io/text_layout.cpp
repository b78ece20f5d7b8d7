#include "core/io/text_layout.h"

#include "core/base/error.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <algorithm>

namespace juxta {
namespace {

constexpr std::size_t linesInspected = 60;

/// A few lines tell enough where they are long.
bool areEnough(std::size_t lines, std::size_t bytes) {
    return lines >= linesInspected || (lines >= 8 && bytes >= 1 << 18);
}

struct Line {
    std::string_view text;
    std::size_t number = 0;
    std::size_t endOffset = 0;
};

std::vector<Line> contentLines(std::string_view start) {
    std::vector<Line> lines;
    std::size_t offset = start.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (std::size_t number = 1; offset < start.size() && !areEnough(lines.size(), offset);
         ++number) {
        const std::size_t end =
            std::find_if(start.begin() + offset, start.end(),
                         [](char letter) { return letter == '\r' || letter == '\n'; }) -
            start.begin();
        const std::string_view text = start.substr(offset, end - offset);
        offset = std::min(start.size(), end + (start.substr(end).starts_with("\r\n") ? 2 : 1));
        if (text.find_first_not_of(",;|\t\" ") != std::string_view::npos) {
            lines.push_back({.text = text, .number = number, .endOffset = offset});
        }
    }
    return lines;
}

std::vector<std::string> splitFields(std::string_view line, char separator) {
    std::vector<std::string> fields(1);
    bool quoted = false;
    char previous = 0;
    for (const char letter : line) {
        if (letter == '"' && (quoted || previous == '"' || trimmed(fields.back()).empty())) {
            quoted = !quoted;
            fields.back().append(quoted && previous == '"' ? 1 : 0, '"');
        } else if (letter == separator && !quoted) {
            fields.emplace_back();
        } else {
            fields.back() += letter;
        }
        previous = letter;
    }
    for (std::string& field : fields) {
        field = std::string(trimmed(field));
    }
    return fields;
}

struct Split {
    std::size_t usualWidth = 0;
    bool isEven = false; ///< Every line has that many fields, and more than one
};

Split splitBy(const std::vector<Line>& lines, char separator) {
    std::vector<std::size_t> widths;
    widths.reserve(lines.size());
    for (const Line& line : lines) {
        const bool splits = line.text.find(separator) != std::string_view::npos;
        widths.push_back(splits ? splitFields(line.text, separator).size() : 1);
    }
    const std::size_t usual = median(widths);
    return {.usualWidth = usual,
            .isEven = usual > 1 && std::ranges::min(widths) == std::ranges::max(widths)};
}

/// Names such as "T cell" must not split a single column, in which they repeat as no id would.
bool spacesSeparate(const std::vector<Line>& lines) {
    const auto repeatsText = [&](const Line& line) {
        return !parseNumber(splitFields(line.text, ' ').front()) &&
               std::ranges::count(lines, line.text, &Line::text) > 1;
    };
    return lines.front().text.find(' ') != std::string::npos &&
           std::ranges::none_of(lines, repeatsText);
}

} // namespace

TextLayout detectLayout(std::string_view start, const std::filesystem::path& file) {
    if (start.substr(0, 4096).find('\0') != std::string_view::npos) {
        throw InputError(file, "",
                         "is not UTF-8 text. If it is a table, save it as \"CSV UTF-8\".");
    }
    const std::vector<Line> lines = contentLines(start);
    if (lines.empty()) {
        throw InputError(file, "", "is empty. Choose a table with a header row and data.");
    }

    TextLayout layout;
    std::size_t width = 1;
    const Split byComma = splitBy(lines, ',');
    // The comma comes late, because it is the decimal mark of many tables that use the others.
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        const auto [found, isEven] = separator == ',' ? byComma : splitBy(lines, separator);
        if (byComma.isEven && !isEven) {
            continue; // It is only part of the text, as in a list of references
        }
        if (found > 1 && (separator != ' ' || spacesSeparate(lines))) {
            layout.separator = separator;
            width = found;
            break;
        }
    }

    for (const Line& line : lines) {
        std::vector<std::string> fields = splitFields(line.text, layout.separator);
        const auto filled = static_cast<std::size_t>(
            std::ranges::count_if(fields, [](const auto& field) { return !field.empty(); }));
        const bool isTitle = fields.size() + 1 < width || (width > 2 && filled * 2 < width) ||
                             (width == 2 && fields.size() == 1) ||
                             (width == 2 && fields.size() == 2 && fields[1].empty());
        if (isTitle) {
            continue;
        }
        if (fields.size() + 1 == width) {
            fields.insert(fields.begin(), "");
        }
        layout.columnNames = std::move(fields);
        layout.headerOffset = line.text.data() - start.data();
        layout.dataOffset = line.endOffset;
        layout.firstDataLine = line.number + 1;
        return layout;
    }
    throw InputError(file, "", "has no header row. Put the column names above the data.");
}

} // namespace juxta
