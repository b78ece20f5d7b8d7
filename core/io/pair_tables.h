#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/data/edges.h"
#include "core/io/table_writer.h"

namespace juxta {

/// A user's own cell graph: `source,target` ids, or a square 0/1 matrix with or without labels.
/// Sorted, without repeats or loops.
Edges readCellEdges(const std::filesystem::path& file, const Cells& cells, const Job& job);

/// An exported edge table. The codes of its first two columns, `source` and `target`, are cells.
Columns readEdgeTable(const std::filesystem::path& file, const Cells& cells, const Job& job);

/// The edges of such a table that were not dropped, sorted.
Edges reconstructedEdges(const Columns& table);

} // namespace juxta
