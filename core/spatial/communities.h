#pragma once

#include "core/base/job.h"
#include "core/data/edges.h"

namespace juxta {

/// The members of each.
IndexRows connectedComponents(const Edges& edges, std::size_t nodeCount, const Job& job);

/// The members of each Leiden community (Traag, Waltman and van Eck 2019), by modularity.
IndexRows leidenCommunities(const Edges& edges, std::size_t nodeCount, double resolution,
                            std::uint64_t seed, const Job& job);

} // namespace juxta
