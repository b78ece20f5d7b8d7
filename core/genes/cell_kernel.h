#pragma once

#include "core/base/job.h"
#include "core/data/matrix.h"

namespace juxta {

/// Step 1 of CeSpGRN (Zhang et al. 2022): how much each cell counts towards another's gene
/// network, by their distance along a nearest-neighbour graph of the rows of `components`.
/// The result is cells by cells, and its rows sum to 1.
Matrix cellKernel(const Matrix& components, const Job& job);

} // namespace juxta
