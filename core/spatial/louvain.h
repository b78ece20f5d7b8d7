#pragma once

#include "core/base/job.h"
#include "core/data/ragged.h"

namespace juxta {

/// The members of each Louvain community (Blondel et al. 2008), at resolution 1. It is fastest
/// where neighbours have close numbers. Calls may run side by side.
IndexRows louvainCommunities(const IndexRows& adjacency, std::uint64_t seed, const Job& job);

} // namespace juxta
