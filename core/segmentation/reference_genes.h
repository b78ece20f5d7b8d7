#pragma once

#include "core/data/dataset.h"
#include "core/data/matrix.h"

namespace juxta {

/// For each gene of the panel, the share of each reference cell type that expresses it, relative
/// to its mean over types. A gene that the reference lacks gets zeros. Names match in any case.
Matrix referenceGeneFeatures(const Dataset& reference, const std::vector<std::string>& panel);

} // namespace juxta
