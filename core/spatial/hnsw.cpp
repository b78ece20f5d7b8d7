#include "core/spatial/hnsw.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <hnswlib/hnswlib.h>

namespace juxta {

IndexRows hnswNearest(const Matrix& points, const Matrix& queries, std::size_t count,
                      const Job& job) {
    constexpr std::size_t linksPerNode = 16;
    constexpr std::size_t searchWidth = 100;
    hnswlib::L2Space space(points.columns);
    hnswlib::HierarchicalNSW<float> index(&space, points.rows, linksPerNode, searchWidth);
    // One thread, because the order of insertion shapes the index.
    for (std::size_t row = 0; row < points.rows; ++row) {
        job.throwIfCancelled();
        index.addPoint(points[row].data(), row);
    }
    index.setEf(std::max(searchWidth, 2 * count));

    std::vector<std::vector<std::uint32_t>> found(queries.rows);
    parallelFor(queries.rows, 256, job, [&](std::size_t row) {
        for (const auto& match : index.searchKnnCloserFirst(queries[row].data(), count)) {
            found[row].push_back(match.second);
        }
    });
    return IndexRows::from(found);
}

} // namespace juxta
