#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

/// Dissociated cells with types, which need no positions: an .h5ad file, or a table with a row for
/// each cell.
Dataset openReference(const std::filesystem::path& file, const Job& job);

} // namespace juxta
