#pragma once

#include "core/base/job.h"
#include "core/data/edges.h"

namespace juxta {

/// The members of each Louvain community (Blondel et al. 2008), at resolution 1.
IndexRows louvainCommunities(const Edges& edges, std::size_t nodeCount, std::uint64_t seed,
                             const Job& job);

IndexRows connectedComponents(const Edges& edges, std::size_t nodeCount, const Job& job);

} // namespace juxta
