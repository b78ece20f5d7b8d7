#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/data/edges.h"

namespace juxta {

/// The edges between two types, against the same types shuffled within each sample.
struct TypePair {
    std::int32_t first = 0; ///< At most `second`
    std::int32_t second = 0;
    std::size_t contacts = 0;
    double expected = 0;
    double z = NAN;      ///< These three are NaN where no shuffle could change the count
    double pValue = NAN; ///< Two-sided
    double fdr = NAN;
};

/// Every pair of types once, in order. Cells without a type are left out.
std::vector<TypePair> contactEnrichment(const Cells& cells, const Edges& edges, const Job& job);

} // namespace juxta
