#include "core/spatial/nearest_cells.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/spatial/hilbert_order.h"
#include "core/spatial/hnsw.h"
#include "core/spatial/point_index.h"
#include "core/spatial/rings.h"

namespace juxta {
namespace {

auto exactSearch(std::span<const Point> points, std::size_t count) {
    return [points, count, index = PointIndex({points.begin(), points.end()})](
               std::size_t query, std::vector<Neighbour>& found) {
        found.resize(count);
        found.resize(index.nearest(points[query], found).size());
    };
}

/// Asks for spare neighbours and ranks them exactly, so that rounding and ties fall as they do
/// in the exact search.
auto hnswSearch(std::span<const Point> points, std::size_t count, const Job& job) {
    const auto coordinatesOf = [origin = boundsOf(points).low](std::span<const Point> some) {
        Matrix coordinates(some.size(), 2);
        for (std::size_t i = 0; i < some.size(); ++i) {
            coordinates[i][0] = static_cast<float>(some[i].x - origin.x);
            coordinates[i][1] = static_cast<float>(some[i].y - origin.y);
        }
        return coordinates;
    };
    // An index that is filled along the curve lacks long links, and misses neighbours.
    const std::vector<std::uint32_t> shuffled = Random(1).pickIndices(points.size(), points.size());
    IndexRows near =
        hnswNearest(coordinatesOf(take<Point>({points.begin(), points.end()}, shuffled)),
                    coordinatesOf(points), count + 16, job);
    near.values = take(shuffled, near.values);
    return [points, near = std::move(near)](std::size_t query, std::vector<Neighbour>& found) {
        found.resize(near[query].size());
        std::ranges::transform(near[query], found.begin(), [&](std::uint32_t other) {
            return Neighbour{.squaredDistance = squaredDistance(points[query], points[other]),
                             .index = other};
        });
        std::ranges::sort(found, NearerFirst{points});
    };
}

} // namespace

IndexRows cellsAlongCurve(const Cells& cells, const Job& job) {
    // Shares of the tissue's extent fit a float wherever the tissue lies.
    const Box bounds = boundsOf(cells.positions);
    const double extent = std::max({bounds.size().x, bounds.size().y, 1e-100});
    std::vector<float> x(cells.size());
    std::vector<float> y(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const Point share = (cells.positions[cell] - bounds.low) * (1 / extent);
        x[cell] = static_cast<float>(share.x);
        y[cell] = static_cast<float>(share.y);
    }
    const std::vector<std::uint32_t> order = hilbertOrder(x, y, job);
    return IndexRows::gather(cells.sampleCount(), [&](const auto& add) {
        for (const std::uint32_t cell : order) {
            add(cells.samples.empty() ? 0 : cells.samples.codes[cell], cell);
        }
    });
}

template <typename Search>
void NearestCells::searchSample(std::size_t first, std::size_t size, const Job& job,
                                const Search& search) {
    parallelRanges(size, 1024, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        std::vector<Neighbour> near;
        for (std::size_t query = begin; query < end; ++query) {
            search(query, near);
            std::uint32_t count = 0;
            for (const Neighbour& other : near) {
                if (other.index != query && count < width_) {
                    found_[(first + query) * width_ + count++] = first + other.index;
                }
            }
            counts_[first + query] = count;
        }
    });
}

NearestCells::NearestCells(const Cells& cells, std::size_t count, SpatialIndex index,
                           const Job& job)
    : width_(count), found_(cells.size() * count), counts_(cells.size()) {
    const IndexRows samples = cellsAlongCurve(cells, job);
    cells_ = samples.values;
    positions_ = take(cells.positions, cells_);
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        const std::size_t first = samples.offsets[sample];
        const auto points = std::span(positions_).subspan(first, samples[sample].size());
        // One more, since a cell finds itself.
        if (index == SpatialIndex::Exact) {
            searchSample(first, points.size(), job, exactSearch(points, count + 1));
        } else {
            searchSample(first, points.size(), job, hnswSearch(points, count + 1, job));
        }
    }
}

double NearestCells::usualDistance(std::size_t rank) const {
    std::vector<double> lengths(size());
    for (std::uint32_t place = 0; place < size(); ++place) {
        const auto near = of(place);
        lengths[place] = near.empty() ? 0 : length(place, near[std::min(rank, near.size()) - 1]);
    }
    std::erase(lengths, 0);
    return median(std::move(lengths));
}

} // namespace juxta
