#include "core/spatial/hnsw.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <algorithm>
#include <hnswlib/hnswlib.h>
#include <utility>

namespace juxta {
namespace {

using Found = std::vector<std::vector<std::uint32_t>>;

/// `onRow` hears of each point as it enters the index.
Found search(const Matrix& points, const Matrix& queries, std::size_t count,
             std::size_t searchWidth, const Job& job,
             const std::function<void(std::size_t)>& onRow) {
    constexpr std::size_t linksPerNode = 16;
    hnswlib::L2Space space(points.columns);
    hnswlib::HierarchicalNSW<float> index(&space, points.rows, linksPerNode, searchWidth);
    // One thread, because the order of insertion shapes the index.
    for (std::size_t row = 0; row < points.rows; ++row) {
        onRow(row);
        index.addPoint(points[row].data(), row);
    }
    index.setEf(std::max(searchWidth, 2 * count));

    Found found(queries.rows);
    parallelFor(queries.rows, 256, job, [&](std::size_t row) {
        for (const auto& match : index.searchKnnCloserFirst(queries[row].data(), count)) {
            found[row].push_back(match.second);
        }
    });
    return found;
}

} // namespace

IndexRows hnswNearest(const Matrix& points, const Matrix& queries, std::size_t count,
                      const Job& job) {
    constexpr std::size_t searchWidth = 100;
    return IndexRows::from(search(points, queries, count, searchWidth, job,
                                  [&](std::size_t) { job.throwIfCancelled(); }));
}

IndexRows hnswNeighbours(const Matrix& points, std::size_t count, std::uint64_t seed,
                         const Job& job) {
    constexpr std::size_t searchWidth = 40;
    constexpr std::size_t vectorWidth = 16; // hnswlib is fastest on its multiples
    if (points.rows == 0) {
        return {};
    }
    // Rows that come sorted by type would give a poor index.
    const std::vector<std::uint32_t> order = Random(seed).pickIndices(points.rows, points.rows);
    Matrix shuffled(points.rows, (std::max<std::size_t>(points.columns, 1) + vectorWidth - 1) /
                                     vectorWidth * vectorWidth);
    for (std::size_t row = 0; row < order.size(); ++row) {
        std::ranges::copy(points[order[row]], shuffled[row].begin());
    }
    Found found = search(shuffled, shuffled, count + 1, searchWidth, job, [&](std::size_t row) {
        if (row % 1024 == 0) {
            job.report("Finding similar cells", row, points.rows);
        }
    });
    Found neighbours(points.rows);
    for (std::uint32_t row = 0; row < order.size(); ++row) {
        std::erase(found[row], row);
        found[row].resize(std::min(found[row].size(), count));
        neighbours[order[row]] = take(order, std::exchange(found[row], {}));
    }
    return IndexRows::from(neighbours);
}

} // namespace juxta
