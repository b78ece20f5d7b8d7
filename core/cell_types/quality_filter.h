#pragma once

#include "core/data/expression.h"

namespace juxta {

double totalOf(std::span<const Expression::Entry> cell);

/// The cells with enough counts, ascending; for other values, those that express anything. With
/// `leastCounts` of zero the limit is 10, or half of the median cell's where that is less.
std::vector<std::uint32_t> usableCells(const Expression& expression, int leastCounts,
                                       std::vector<std::string>& notices);

} // namespace juxta
