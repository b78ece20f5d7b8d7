#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/data/edges.h"

namespace juxta {

/// A user's own cell graph: `source,target` ids, or a square 0/1 matrix with or without labels.
/// Sorted, without repeats or loops.
Edges readCellEdges(const std::filesystem::path& file, const Cells& cells, const Job& job);

/// Those of an exported edge table that were not dropped.
Edges readReconstructedEdges(const std::filesystem::path& file, const Cells& cells, const Job& job);

} // namespace juxta
