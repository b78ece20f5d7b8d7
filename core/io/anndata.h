#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

/// An .h5ad file of anndata 0.7 or later, with positions in obsm or obs.
Dataset readAnnData(const std::filesystem::path& file, const Job& job);

/// An .h5ad file of dissociated cells, which has cell types but needs no positions.
Dataset readSingleCellReference(const std::filesystem::path& file, const Job& job);

} // namespace juxta
