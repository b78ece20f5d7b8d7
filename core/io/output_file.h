#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace juxta {

/// Lets `write` fill a temporary file beside `file`, then moves it into place, so that a failed or
/// cancelled export leaves an earlier file whole. Creates the folder.
void writeAtomically(const std::filesystem::path& file,
                     const std::function<void(const std::filesystem::path& temporary)>& write);

void writeStream(const std::filesystem::path& file,
                 const std::function<void(std::ostream&)>& write);
void writeTextFile(const std::filesystem::path& file, std::string_view text);

/// Throws InputError otherwise, since other files could end up mixed with the results.
void requireEmptyFolder(const std::filesystem::path& folder);

/// Throws InputError if `file` is one of `inputs`.
void refuseToOverwrite(const std::filesystem::path& file,
                       std::span<const std::filesystem::path> inputs);

} // namespace juxta
