#pragma once

#include "core/io/table.h"

namespace juxta {

/// The cell that each row of a table of transcripts or vertices belongs to, with no label for the
/// vendors' spellings of "none". CosMx counts cells afresh in each field of view, so its keys are
/// "FIELD_CELL".
Labels cellKeys(const Table& table, std::size_t column, bool perField);

/// By the vendor's account. Some early data is said to have 0.18.
inline constexpr double cosmxUmPerPixel = 0.12028;

/// CosMx alone gives positions in pixels under this name.
bool isCosmxHeader(const std::vector<std::string>& columns);

} // namespace juxta
