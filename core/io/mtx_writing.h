#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

/// As 10x Genomics' software does. A gene's name is also its id.
void writeMtxFolder(const std::filesystem::path& folder, const Dataset& dataset, const Job& job);

} // namespace juxta
