#pragma once

#include "core/base/job.h"
#include "core/data/labels.h"

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

namespace juxta {

struct Column {
    std::string name;
    std::variant<std::vector<double>, std::vector<float>, std::vector<std::uint64_t>, Labels>
        values;
};

using Columns = std::vector<Column>;

/// Writes Parquet for ".parquet", tab-separated text for ".tsv" and CSV otherwise. In text, a
/// label that a spreadsheet would run as a formula is preceded by an apostrophe.
void writeTable(const std::filesystem::path& file, const Columns& columns, const Job& job);

} // namespace juxta
