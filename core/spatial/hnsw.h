#pragma once

#include "core/base/job.h"
#include "core/data/matrix.h"
#include "core/data/ragged.h"

namespace juxta {

/// For each row of `queries`, about the `count` nearest rows of `points`, nearest first, found
/// with a hierarchical navigable small world (Malkov and Yashunin 2018).
IndexRows hnswNearest(const Matrix& points, const Matrix& queries, std::size_t count,
                      const Job& job);

/// The same for each row of `points` among the others. Rows may have many columns and any order.
IndexRows hnswNeighbours(const Matrix& points, std::size_t count, std::uint64_t seed,
                         const Job& job);

} // namespace juxta
