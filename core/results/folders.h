#pragma once

#include "core/results/tables.h"

/// The folders of results that the window and the command line write.
namespace juxta {

/// Both kinds of results have a metrics.json and a history.csv, so these throw InputError for a
/// folder that holds the other kind. The writers check too, but only after the wait.
void requireFolderForInteractions(const std::filesystem::path& folder);
void requireFolderForSegmentation(const std::filesystem::path& folder, const Dataset& source);

/// In a folder of interactions, unless they come from a saved model that was not trained further.
inline constexpr const char* savedModelName = "model.tenet";

void writeInteractions(const std::filesystem::path& folder, const Dataset& dataset,
                       const InteractionResult& result, float threshold, const PairLevels& levels,
                       const Job& job);

/// The folder can itself be opened as a data set.
void writeSegmentation(const std::filesystem::path& folder, const SegmentationResult& result,
                       const Job& job);

/// Writes an edge table and, beside it, NAME.about.txt with what a reader of it must know.
void exportEdges(const std::filesystem::path& file, std::span<const ScoredPair> pairs,
                 const Dataset& dataset, const InteractionResult& result, float threshold,
                 const PairLevels& levels, const Job& job);

/// Writes a table, unless it would replace one of the data set's own files.
void exportTable(const std::filesystem::path& file, const Columns& columns, const Dataset& dataset,
                 const Job& job);

} // namespace juxta
