#pragma once

#include "core/base/job.h"
#include "core/data/matrix.h"
#include "core/data/ragged.h"

namespace juxta {

/// For each row of `queries`, about the `count` nearest rows of `points`, nearest first, found
/// with a hierarchical navigable small world (Malkov and Yashunin 2018).
IndexRows hnswNearest(const Matrix& points, const Matrix& queries, std::size_t count,
                      const Job& job);

} // namespace juxta
