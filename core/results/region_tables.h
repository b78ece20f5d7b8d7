#pragma once

#include "core/io/table_writer.h"
#include "core/regions/comparison.h"

/// The tables of a comparison of regions. Each row names the two sides, as `first` and `second`.
namespace juxta {

/// A row for each type of the data set.
Columns regionCompositionTable(const RegionComparison& comparison, const Dataset& dataset);

/// The genes within each of `types` in turn, where noLabel stands for all cells.
Columns regionGeneTable(const RegionComparison& comparison, const Dataset& dataset,
                        std::span<const std::int32_t> types);
const std::vector<GeneContrast>& genesWithin(const RegionComparison& comparison, std::int32_t type);

Columns regionSignalTable(const RegionComparison& comparison, const Dataset& dataset);

void writeRegionComparison(const std::filesystem::path& folder, const RegionComparison& comparison,
                           const Dataset& dataset, const Job& job);

} // namespace juxta
