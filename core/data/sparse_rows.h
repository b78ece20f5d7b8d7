#pragma once

#include "core/base/job.h"
#include "core/data/expression.h"

namespace juxta {

/// A matrix without its zeros. An entry's `gene` is its column.
using SparseRows = Ragged<Expression::Entry>;

/// Rows of the given lengths, to be filled in.
SparseRows rowsOfLengths(std::span<const std::size_t> lengths);

/// Calls `fill` on ranges of rows side by side, to add those to an empty matrix, and joins the
/// parts.
SparseRows rowsInParallel(
    std::size_t count, const Job& job,
    const std::function<void(std::size_t begin, std::size_t end, SparseRows& rows)>& fill);

/// Gives each column its entry in `mapping`, and drops zeros and the columns that map to noLabel.
/// Works in place, since the matrix may be most of the memory.
void renumberColumns(SparseRows& rows, std::span<const std::int32_t> mapping);

// These three need, and keep, the columns of each row in ascending order.

/// The entries of both, which have as many rows and no column in common.
SparseRows merged(const SparseRows& first, const SparseRows& second, const Job& job);
SparseRows transposed(const SparseRows& rows, std::size_t columnCount, const Job& job);
/// Row i becomes row `placeOf[i]` of `count`, or is dropped where that is noLabel.
SparseRows rearranged(SparseRows rows, std::span<const std::int32_t> placeOf, std::size_t count,
                      const Job& job);

} // namespace juxta
