#include "core/genes/expression_graph.h"

#include "core/base/parallel.h"
#include "core/learn/vectorise.h"
#include "core/spatial/communities.h"

#include <array>
#include <cmath>
#include <ranges>

namespace juxta {
namespace {

constexpr std::size_t fewestNeighbours = 5; // Counting the cell itself
constexpr std::size_t usualMostNeighbours = 64;
constexpr std::size_t mostCellsForAnyK = 5000;
constexpr std::size_t blockSize = 64;

using Block = std::array<float, blockSize>;

/// Distances are squared here.
struct Nearest {
    std::vector<float> reaches; ///< Of the nearest, the second nearest and so on
    std::vector<Step> steps;    ///< To all within the last reach
};

/// From a point to a block of others, given axis by axis. Returns the least.
JUXTA_VECTORISED float squaredDistances(std::span<const float> point, const Block* axes,
                                        Block& result) {
    Block sums{};
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
#pragma omp simd
        for (std::size_t i = 0; i < blockSize; ++i) {
            sums[i] += (axes[axis][i] - point[axis]) * (axes[axis][i] - point[axis]);
        }
    }
    float least = INFINITY;
#pragma omp simd reduction(min : least)
    for (std::size_t i = 0; i < blockSize; ++i) {
        least = sums[i] < least ? sums[i] : least;
    }
    result = sums;
    return least;
}

/// Of identical cells only the first is linked to: no path gets longer, and thousands of empty
/// cells do not form a clique.
std::vector<bool> repeatedRows(const Matrix& points) {
    std::vector<std::uint32_t> order(points.rows);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](auto a, auto b) {
        return std::ranges::lexicographical_compare(points[a], points[b]);
    });
    std::vector<bool> repeated(points.rows);
    for (std::size_t i = 1; i < order.size(); ++i) {
        repeated[order[i]] = std::ranges::equal(points[order[i]], points[order[i - 1]]);
    }
    return repeated;
}

Nearest nearestTo(std::span<const float> point, std::span<const Block> blocks,
                  const std::vector<bool>& repeated, std::size_t count) {
    std::vector<float> heap(count, INFINITY);
    std::vector<Step> steps;
    Block distances{};
    for (std::size_t first = 0; first < repeated.size(); first += blockSize) {
        if (squaredDistances(point, &blocks[first / blockSize * point.size()], distances) >
            heap[0]) {
            continue;
        }
        for (std::uint32_t cell = first; cell < std::min(first + blockSize, repeated.size());
             ++cell) {
            const float distance = distances[cell - first];
            if (distance <= heap[0] && !repeated[cell]) {
                steps.push_back({.cell = cell, .length = distance});
            }
            if (distance < heap[0]) {
                std::ranges::pop_heap(heap);
                heap.back() = distance;
                std::ranges::push_heap(heap);
            }
        }
    }
    std::erase_if(steps, [&](Step step) { return step.length > heap[0]; });
    steps.shrink_to_fit();
    std::ranges::sort_heap(heap);
    return {.reaches = std::move(heap), .steps = std::move(steps)};
}

std::vector<Nearest> nearestToEach(const Matrix& points, std::size_t count, const Job& job) {
    std::vector<Block> blocks((points.rows / blockSize + 1) * points.columns);
    for (std::size_t row = 0; row < points.rows; ++row) {
        for (std::size_t axis = 0; axis < points.columns; ++axis) {
            blocks[row / blockSize * points.columns + axis][row % blockSize] = points[row][axis];
        }
    }
    const std::vector<bool> repeated = repeatedRows(points);
    std::vector<Nearest> nearest(points.rows);
    parallelFor(points.rows, 32, job, [&](std::size_t row) {
        nearest[row] = nearestTo(points[row], blocks, repeated, count);
    });
    return nearest;
}

Edges linksAt(std::span<const Nearest> nearest, std::size_t k) {
    Edges edges;
    for (std::uint32_t row = 0; row < nearest.size(); ++row) {
        for (const Step step : nearest[row].steps) {
            if (step.length <= nearest[row].reaches[k - 1] && step.cell != row) {
                edges.push_back(Edge::between(row, step.cell));
            }
        }
    }
    sortUnique(edges);
    return edges;
}

Edges connectingLinks(const Matrix& points, const Job& job) {
    const std::size_t mostK = points.rows <= mostCellsForAnyK ? points.rows : usualMostNeighbours;
    std::vector<Nearest> nearest = nearestToEach(points, std::min(usualMostNeighbours, mostK), job);
    const auto tooFew = [&](std::size_t k) {
        return k < mostK && connectedComponents(linksAt(nearest, k), points.rows, job).size() > 1;
    };
    std::size_t low = std::min(fewestNeighbours, mostK);
    std::size_t high = low;
    while (tooFew(high)) {
        low = high + 1;
        high = std::min(2 * high, mostK);
        if (high > nearest[0].reaches.size()) {
            nearest = nearestToEach(points, high, job);
        }
    }
    const auto range = std::views::iota(low, high);
    return linksAt(nearest, low + (std::ranges::partition_point(range, tooFew) - range.begin()));
}

} // namespace

Ragged<Step> expressionGraph(const Matrix& points, const Job& job) {
    std::vector<std::vector<Step>> steps(points.rows);
    for (const auto [a, b] : connectingLinks(points, job)) {
        const float length = std::sqrt(
            std::inner_product(points[a].begin(), points[a].end(), points[b].begin(), 0.0F,
                               std::plus(), [](float p, float q) { return (p - q) * (p - q); }));
        steps[a].push_back({.cell = b, .length = length});
        steps[b].push_back({.cell = a, .length = length});
    }
    parallelFor(steps.size(), 256, job,
                [&](std::size_t row) { std::ranges::stable_sort(steps[row], {}, &Step::length); });
    return Ragged<Step>::from(steps);
}

} // namespace juxta
