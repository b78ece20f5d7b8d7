#pragma once

#include "core/base/job.h"
#include "core/data/matrix.h"
#include "core/data/ragged.h"

namespace juxta {

struct Step {
    std::uint32_t cell = 0;
    float length = 0;
};

/// Links each row of `points` to those no farther than its k-th nearest, at the smallest k from 5
/// that connects them all. Above 5,000 rows k stops at 64. A row's steps come shortest first.
Ragged<Step> expressionGraph(const Matrix& points, const Job& job);

} // namespace juxta
