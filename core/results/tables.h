#pragma once

#include "core/interactions/features.h"
#include "core/interactions/interact.h"
#include "core/io/table_writer.h"
#include "core/segmentation/segment.h"
#include "core/signalling/pair_levels.h"

/// The tables that the window and the command line export. docs/formats.md lists their columns.
namespace juxta {

Columns neighbourTable(const Cells& cells, const CellGraph& graph);

/// The pairs that are kept, new or dropped at the threshold, in the order given.
Columns edgeTable(const Cells& cells, std::span<const ScoredPair> pairs, float threshold,
                  const PairLevels& levels, const Job& job);

Columns labelledPairTable(const Cells& cells, const TestedPairs& tested);
Columns historyTable(const TrainingHistory& history);

/// Every transcript that passed the filters; an unassigned one has no cell id, but may have a best
/// one. The columns refer to `result`.
Columns assignmentTable(const SegmentationResult& result);

} // namespace juxta
