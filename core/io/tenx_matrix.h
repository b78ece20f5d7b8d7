#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

/// A 10x Genomics HDF5 feature matrix, as cells that have ids and expression but no positions.
Dataset readTenxMatrix(const std::filesystem::path& file, const Job& job);

} // namespace juxta
