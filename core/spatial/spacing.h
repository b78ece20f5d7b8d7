#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

/// The side of the square that one cell usually has to itself within the tissue. It is 1 where
/// there are too few cells to tell.
double cellSpacing(const Cells& cells, const Job& job);

} // namespace juxta
