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

/// Writes Parquet for ".parquet", tab-separated text for ".tsv" and CSV otherwise. In text, a
/// label that a spreadsheet would run as a formula is preceded by an apostrophe.
void writeTable(const std::filesystem::path& file, const Columns& columns, const Job& job);

} // namespace juxta
