#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/io/import_options.h"

namespace juxta {

/// Applies what every format shares to a data set that has just been read: the unit of length, and
/// the further files that the options name.
void applyImportOptions(Dataset& dataset, const ImportOptions& options, const Job& job);

} // namespace juxta
