#pragma once

#include "core/base/job.h"
#include "core/data/edges.h"
#include "core/data/matrix.h"

namespace juxta {

/// How many cues walks of this many steps from each cell give.
constexpr std::size_t walkCueCount(std::size_t steps) {
    return steps + 4;
}

/// Writes, from column `first` of each pair's row of `cues`, logarithms of: the lower and the
/// higher degree of its cells, their common neighbours, and the weight of the walks between them of
/// length 3 and of each even length up to 2 * `steps`. `steps` is 2 to 4.
void fillWalkCues(const IndexRows& neighbours, std::size_t steps, const Edges& pairs, Matrix& cues,
                  std::size_t first, const Job& job);

} // namespace juxta
