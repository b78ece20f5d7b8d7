#pragma once

#include "core/results/tables.h"

/// The folders of results that the window and the command line write.
namespace juxta {

void writeInteractions(const std::filesystem::path& folder, const Dataset& dataset,
                       const InteractionResult& result, float threshold, const Job& job);

/// The folder can itself be opened as a data set.
void writeSegmentation(const std::filesystem::path& folder, const SegmentationResult& result,
                       const Job& job);

/// Writes a table, unless it would replace one of the data set's own files.
void exportTable(const std::filesystem::path& file, const Columns& columns, const Dataset& dataset,
                 const Job& job);

} // namespace juxta
