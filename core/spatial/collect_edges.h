#pragma once

#include "core/base/job.h"
#include "core/data/edges.h"

namespace juxta {

/// Calls `find(item, found)` on every item in parallel, and returns the edges that it appended to
/// `found`, sorted and each once, in linear time. No end may reach `nodeCount`.
Edges collectEdges(std::size_t items, std::size_t nodeCount, const Job& job,
                   const std::function<void(std::uint32_t item, Edges& found)>& find);

} // namespace juxta
