#pragma once

#include "core/io/outline_files.h"
#include "core/io/table.h"

namespace juxta {

/// Adds the shape of each row, from a column of well-known binary or of GeoArrow's lists. A point
/// is a circle if the table has radii.
void addShapes(const Table& table, std::size_t geometry, std::span<const std::string> owners,
               OutlinesBuilder& builder, const Job& job);

} // namespace juxta
