#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/io/import_options.h"

namespace juxta {

/// An .h5ad file of anndata 0.5 or later, with positions in obsm or obs.
Dataset readAnnData(const std::filesystem::path& file, const Job& job,
                    const ImportOptions& options = {});

/// An .h5ad file of dissociated cells, which has cell types but needs no positions.
Dataset readSingleCellReference(const std::filesystem::path& file, const Job& job);

} // namespace juxta
