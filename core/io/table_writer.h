#pragma once

#include "core/base/job.h"
#include "core/data/labels.h"

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

namespace juxta {

/// Values that are worked out as they are written, so that a long column is never copied. What
/// `at` refers to must outlive the writing, and several threads may call it at once.
template <typename Value>
struct Computed {
    std::size_t size = 0;
    std::function<Value(std::size_t row)> at;
};

template <typename Value>
Computed<Value> viewOf(const std::vector<Value>& values) {
    return {.size = values.size(), .at = [&](std::size_t row) { return values[row]; }};
}

/// As Labels: noLabel and an empty name are written as null.
struct ComputedLabels {
    std::span<const std::string> names;
    Computed<std::int32_t> codes;
};

struct Column {
    std::string name;
    std::variant<std::vector<double>, std::vector<float>, std::vector<std::uint64_t>, Labels,
                 Computed<float>, Computed<std::uint64_t>, ComputedLabels>
        values;
};

using Columns = std::vector<Column>;

/// Calls `visit` with the Labels or the vector of a column, which must not be computed.
template <typename Visit>
void visitOwned(const Column& column, const Visit& visit) {
    std::visit(
        [&]<typename Values>(const Values& values) {
            if constexpr (std::is_same_v<Values, Labels> || std::ranges::range<Values>) {
                visit(values);
            } else {
                throw std::invalid_argument("The column " + column.name + " is computed");
            }
        },
        column.values);
}

/// Writes Parquet for ".parquet", tab-separated text for ".tsv" and CSV otherwise. In text, a
/// label that a spreadsheet would run as a formula is preceded by an apostrophe.
void writeTable(const std::filesystem::path& file, const Columns& columns, const Job& job);

/// With a last column `geometry`, of polygons in well-known binary on a plane that is no map.
void writeGeoParquet(const std::filesystem::path& file, const Columns& columns,
                     std::span<const std::string> geometries, const Job& job);

} // namespace juxta
