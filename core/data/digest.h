#pragma once

#include "core/base/setting.h"
#include "core/data/dataset.h"

#include <array>

/// Digests tell whether work that was kept on disk still fits its inputs.
namespace juxta {

/// Of an array whose elements hold neither pointers nor padding.
template <typename Values>
std::string_view bytesOf(const Values& values) {
    const auto bytes = std::as_bytes(std::span(values));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Of several such arrays, or strings. Single numbers and other digests go in a std::array.
template <typename... Values>
std::size_t digestOf(const Values&... values) {
    const std::array parts{std::hash<std::string_view>()(bytesOf(values))...};
    return std::hash<std::string_view>()(bytesOf(parts));
}

/// Of the values as they are shown, so a file counts by its name and not by its content.
std::size_t digestOfSettings(const Settings& settings);

/// Of the ids, positions and samples.
std::size_t digestOfLayout(const Cells& cells);

std::size_t digestOfExpression(const Expression& expression);

/// Of the cells, their types and their expression. Transcripts, outlines and images do not count.
std::size_t digestOfDataset(const Dataset& dataset);

} // namespace juxta
