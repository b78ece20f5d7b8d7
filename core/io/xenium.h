#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/io/table_writer.h"

namespace juxta {

/// Throws InputError if writing a data set there would replace data that Juxta did not write, or
/// that `source` was read from.
void requireSafeToWrite(const std::filesystem::path& folder, const Dataset& source);

/// Writes a data set in the layout of 10x Genomics' Xenium, so that opening the folder gives it
/// back. Without transcripts, only the cells and their counts are written.
void writeXeniumFolder(const std::filesystem::path& folder, const Dataset& dataset,
                       Columns furtherCellColumns, const Job& job);

/// The names that reading and writing share.
namespace xenium {
inline constexpr const char* manifest = "juxta.json";
inline constexpr int formatVersion = 1;
inline constexpr const char* transcripts = "transcripts";
inline constexpr const char* cells = "cells";
inline constexpr const char* nuclei = "nucleus_boundaries";
inline constexpr const char* cellOutlines = "cell_boundaries";
inline constexpr const char* matrix = "cell_feature_matrix.h5";
} // namespace xenium

} // namespace juxta
