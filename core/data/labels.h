#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace juxta {

/// The code of an item that has no label, cell or match.
constexpr std::int32_t noLabel = -1;

/// A column of text, stored as a code per row.
struct Labels {
    std::vector<std::string> names;
    std::vector<std::int32_t> codes;

    [[nodiscard]] bool empty() const { return codes.empty(); }
    /// Empty for a row without a label, and for every row of an absent column.
    [[nodiscard]] std::string_view operator[](std::size_t row) const {
        return empty() || codes[row] == noLabel ? std::string_view() : names[codes[row]];
    }
    [[nodiscard]] std::vector<std::string> texts() const;
    /// The same rows with unused names dropped and the rest in alphabetical or numerical order.
    [[nodiscard]] Labels sorted() const;
    /// Row i of the result is row `rows[i]`, or has no label where that is noLabel.
    [[nodiscard]] Labels rowsAt(std::span<const std::int32_t> rows) const;
};

/// Builds Labels row by row. Empty text is no label.
class LabelsBuilder {
public:
    std::int32_t codeOf(std::string_view text);
    void add(std::string_view text) { labels.codes.push_back(codeOf(text)); }

    Labels labels;

private:
    std::unordered_map<std::string, std::int32_t> known_;
};

/// For each of `wanted`, its first position in `available`, or noLabel.
std::vector<std::int32_t> matchNames(std::span<const std::string> wanted,
                                     std::span<const std::string> available);

/// Replaces each code by its entry in `mapping`.
void recode(std::span<std::int32_t> codes, std::span<const std::int32_t> mapping);

} // namespace juxta
