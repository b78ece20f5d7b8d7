#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/io/import_options.h"

namespace juxta {

/// Whether the path is a folder of Zarr 2 or 3.
bool isZarrStore(const std::filesystem::path& path);

/// A SpatialData store, or AnnData on its own.
Dataset readZarrStore(const std::filesystem::path& path, const Job& job,
                      const ImportOptions& options = {});

} // namespace juxta
