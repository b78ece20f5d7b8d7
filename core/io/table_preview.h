#pragma once

#include "core/base/job.h"

#include <vector>

namespace juxta {

/// The header and the first rows; empty for a file that is no table.
using TablePreview = std::vector<std::vector<std::string>>;

TablePreview previewTable(const std::filesystem::path& file, const Job& job);

} // namespace juxta
