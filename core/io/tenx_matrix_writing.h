#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

/// Writes counts in 10x Genomics' HDF5 format, which Scanpy and Seurat read. A gene's name is also
/// its id.
void writeTenxMatrix(const std::filesystem::path& file, const std::vector<std::string>& cellIds,
                     const Expression& counts, const Job& job);

} // namespace juxta
