#pragma once

#include "core/cell_types/clustering.h"
#include "core/cell_types/markers.h"
#include "core/io/table_writer.h"

/// These tables own their values.
namespace juxta {

/// A row for each group and gene: group by group, and within one by falling AUROC.
Columns markerTable(const Expression& expression, const Labels& groups, const Contrasts& contrasts);

/// A row for each cell, as the import setting for annotations reads them.
Columns cellTypeTable(const Cells& cells);

/// Two more columns for that table, empty for the cells that are not in `space`.
Columns embeddingColumns(std::size_t cellCount, const ExpressionSpace& space,
                         std::span<const Point> places);

} // namespace juxta
