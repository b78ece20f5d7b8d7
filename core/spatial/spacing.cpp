#include "core/spatial/spacing.h"

#include "core/spatial/nearest_cells.h"

#include <numbers>

namespace juxta {

double cellSpacing(const Cells& cells, const Job& job) {
    constexpr std::size_t rank = 8;
    const double radius = NearestCells(cells, rank, SpatialIndex::Exact, job).usualDistance(rank);
    return radius > 0 ? radius * std::sqrt(std::numbers::pi / rank) : 1;
}

} // namespace juxta
