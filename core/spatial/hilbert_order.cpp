#include "core/spatial/hilbert_order.h"

#include "core/base/parallel.h"
#include "core/data/geometry.h"
#include "core/data/ragged.h"

namespace juxta {
namespace {

constexpr std::uint32_t side = 1U << 16;

std::uint32_t curvePosition(std::uint32_t x, std::uint32_t y) {
    std::uint32_t position = 0;
    for (std::uint32_t half = side / 2; half > 0; half /= 2) {
        const std::uint32_t right = (x & half) != 0 ? 1 : 0;
        const std::uint32_t up = (y & half) != 0 ? 1 : 0;
        position = 4 * position + ((3 * right) ^ up);
        // The lower quadrants are mirrored and transposed; masks avoid unpredictable branches.
        const std::uint32_t mirror = 0 - (right & (up ^ 1));
        const std::uint32_t exchange = (x ^ y) & (up - 1);
        x ^= mirror ^ exchange;
        y ^= mirror ^ exchange;
    }
    return position;
}

} // namespace

std::vector<std::uint32_t> hilbertOrder(std::span<const float> x, std::span<const float> y,
                                        const Job& job) {
    Box bounds;
    for (std::size_t i = 0; i < x.size(); ++i) {
        bounds.include({x[i], y[i]});
    }
    const double scale = (side - 1) / std::max({bounds.size().x, bounds.size().y, 1e-9});
    std::vector<std::uint32_t> positions(x.size());
    parallelFor(x.size(), 1 << 16, job, [&](std::size_t i) {
        const Point cell = (Point{x[i], y[i]} - bounds.low) * scale;
        positions[i] =
            curvePosition(static_cast<std::uint32_t>(cell.x), static_cast<std::uint32_t>(cell.y));
    });

    // Buckets let the sort run in parallel and stop early.
    constexpr int bucketShift = 20;
    IndexRows buckets = IndexRows::gather(1U << (32 - bucketShift), [&](const auto& add) {
        job.throwIfCancelled();
        for (std::uint32_t i = 0; i < positions.size(); ++i) {
            add(positions[i] >> bucketShift, i);
        }
    });
    parallelFor(buckets.size(), 16, job, [&](std::size_t bucket) {
        const auto items =
            std::span(buckets.values).subspan(buckets.offsets[bucket], buckets[bucket].size());
        std::ranges::stable_sort(items, {}, [&](std::uint32_t i) { return positions[i]; });
    });
    return std::move(buckets.values);
}

} // namespace juxta
