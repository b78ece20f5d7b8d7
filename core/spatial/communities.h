#pragma once

#include "core/base/job.h"
#include "core/data/edges.h"

namespace juxta {

/// The members of each.
IndexRows connectedComponents(const Edges& edges, std::size_t nodeCount, const Job& job);

} // namespace juxta
