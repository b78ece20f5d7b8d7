#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace juxta {

/// Rows of different lengths in one flat array.
template <typename T>
struct Ragged {
    std::vector<std::size_t> offsets{0};
    std::vector<T> values;

    [[nodiscard]] std::size_t size() const { return offsets.size() - 1; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    std::span<const T> operator[](std::size_t row) const {
        return std::span(values).subspan(offsets[row], offsets[row + 1] - offsets[row]);
    }

    /// Closes the row made of the values pushed since the last one.
    void endRow() { offsets.push_back(values.size()); }
    void addRow(std::span<const T> row) {
        values.insert(values.end(), row.begin(), row.end());
        endRow();
    }

    static Ragged from(const std::vector<std::vector<T>>& rows) {
        Ragged result;
        for (const auto& row : rows) {
            result.addRow(row);
        }
        return result;
    }

    /// `visit(add)` calls `add(row, value)` for each entry in any order, and is run twice.
    template <typename Visit>
    static Ragged gather(std::size_t rows, const Visit& visit) {
        Ragged result;
        result.offsets.assign(rows + 1, 0);
        visit([&](std::size_t row, const T&) { ++result.offsets[row + 1]; });
        std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
        result.values.resize(result.offsets.back());
        std::vector<std::size_t> next = result.offsets;
        visit([&](std::size_t row, const T& value) { result.values[next[row]++] = value; });
        return result;
    }
};

using IndexRows = Ragged<std::uint32_t>;

/// The items that carry each label, ascending. Negative labels are left out.
inline IndexRows groupByLabel(std::span<const std::int32_t> labels, std::size_t labelCount) {
    return IndexRows::gather(labelCount, [&](const auto& add) {
        for (std::uint32_t item = 0; item < labels.size(); ++item) {
            if (labels[item] >= 0) {
                add(labels[item], item);
            }
        }
    });
}

/// `values` at the given positions.
template <typename T>
std::vector<T> take(const std::vector<T>& values, std::span<const std::uint32_t> positions) {
    std::vector<T> result;
    result.reserve(positions.size());
    for (const std::uint32_t position : positions) {
        result.push_back(values[position]);
    }
    return result;
}

} // namespace juxta
