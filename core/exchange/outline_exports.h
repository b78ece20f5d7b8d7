#pragma once

#include "core/base/job.h"
#include "core/charts/colours.h"
#include "core/data/dataset.h"

/// Each writes the cells that have an outline with some area, mended where it crosses itself, and
/// returns its notices. Each throws InputError if there are none.
namespace juxta {

/// `units` are those of a file of regions, or empty for the pixels of the first image.
std::vector<std::string> writeCellsForQuPath(const std::filesystem::path& file,
                                             const Dataset& dataset,
                                             std::span<const Colour> typeColours, std::string units,
                                             const Job& job);

/// As GeoParquet.
std::vector<std::string> writeOutlineTable(const std::filesystem::path& file,
                                           const Dataset& dataset, const Job& job);

/// The files for `xeniumranger import-segmentation`, and the ids of the cells that they number.
std::vector<std::string> writeForRanger(const std::filesystem::path& folder, const Dataset& dataset,
                                        const Job& job);

} // namespace juxta
