#pragma once

#include "core/io/table_writer.h"
#include "core/spatial/cell_graph.h"

namespace juxta {

/// A row for each sample and cell type, whether or not the sample has such cells.
/// docs/formats.md lists the columns.
Columns sampleTable(const Dataset& dataset, const CellGraph& graph);

} // namespace juxta
