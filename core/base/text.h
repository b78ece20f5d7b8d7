#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace juxta {

std::string lowerCase(std::string_view text);
std::vector<std::string> eachInLowerCase(std::vector<std::string> texts);
std::string_view trimmed(std::string_view text);

/// Lower case letters and digits only, so that "Cell ID" and "cell_id" compare equal.
std::string nameKey(std::string_view name);

/// The whole text as a number, whatever the locale.
std::optional<double> parseNumber(std::string_view text);

/// "1,597"
std::string withCommas(std::size_t count);

/// "1 cell", "1,597 cells"
std::string counted(std::size_t count, std::string_view noun);

} // namespace juxta
