#pragma once

#include "core/io/import_options.h"
#include "core/io/separate_tables.h"

#include <variant>

namespace juxta {

/// A file, a folder, or the separate tables of one data set.
using DataSource = std::variant<std::filesystem::path, SeparateTables>;

/// Reads any supported source. Throws InputError with the file, the place and a remedy.
Dataset openDataset(const DataSource& source, const Job& job, const ImportOptions& options = {});

/// Whether the folder itself is an instrument's run or a Zarr store.
bool holdsData(const std::filesystem::path& folder);

} // namespace juxta
