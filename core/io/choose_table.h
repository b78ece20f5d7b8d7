#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace juxta {

/// The file's name in lower case without ".csv.gz", ".parquet" and the like; empty for a file that
/// is not named like a table.
std::string tableStem(const std::filesystem::path& file);

/// The tables in a folder, in the order of their names.
std::vector<std::filesystem::path> tablesIn(const std::filesystem::path& folder);

/// A file as it is. Of a folder, the one table whose stem ends with the first of `hints` that any
/// does. `wanted` completes the message "holds no ...".
std::filesystem::path chooseTable(const std::filesystem::path& fileOrFolder,
                                  const std::vector<std::string_view>& hints,
                                  const std::string& wanted);

} // namespace juxta
