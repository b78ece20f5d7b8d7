#include "core/genes/cell_kernel.h"

#include "core/base/parallel.h"
#include "core/learn/vectorise.h"
#include "core/spatial/communities.h"

#include <array>
#include <bit>
#include <cmath>
#include <ranges>
#include <utility>

namespace juxta {
namespace {

constexpr std::size_t fewestNeighbours = 5; // Counting the cell itself
constexpr float bandwidth = 0.1F;
constexpr std::size_t sourcesAtOnce = 32;

struct Step {
    std::uint32_t cell = 0;
    float length = 0;
};

/// The ways to one cell from several sources.
struct alignas(64) PathLengths {
    std::array<float, sourcesAtOnce> from;
};

Matrix straightDistances(const Matrix& points, const Job& job) {
    Matrix byAxis(points.columns, points.rows);
    for (std::size_t i = 0; i < points.values.size(); ++i) {
        byAxis[i % points.columns][i / points.columns] = points.values[i];
    }
    Matrix distances(points.rows, points.rows);
    parallelFor(points.rows, 32, job, [&](std::size_t row) {
        const std::span<float> sums = distances[row];
        for (std::size_t axis = 0; axis < byAxis.rows; ++axis) {
            std::ranges::transform(sums, byAxis[axis], sums.begin(),
                                   [own = points[row][axis]](float sum, float other) {
                                       return sum + (other - own) * (other - own);
                                   });
        }
        std::ranges::transform(sums, sums.begin(), [](float sum) { return std::sqrt(sum); });
    });
    return distances;
}

/// Links each cell to those that are no farther than its k-th nearest. Of identical cells only the
/// first is linked to: no path gets longer, and thousands of empty cells do not form a clique.
Edges nearestLinks(const Matrix& distances, std::size_t k, const Job& job) {
    std::vector<std::uint8_t> isFirst(distances.rows);
    parallelFor(distances.rows, 64, job, [&](std::size_t row) {
        isFirst[row] = std::ranges::count(distances[row].first(row), 0.0F) == 0 ? 1 : 0;
    });
    std::vector<Edges> links(distances.rows);
    parallelFor(distances.rows, 32, job, [&](std::size_t row) {
        std::vector<float> smallest(std::min(k, distances.rows));
        std::ranges::partial_sort_copy(distances[row], smallest);
        const float reach = smallest.back();
        for (std::size_t other = 0; other < distances.rows; ++other) {
            if (distances[row][other] <= reach && other != row && isFirst[other] != 0) {
                links[row].push_back(Edge::between(row, other));
            }
        }
    });
    Edges edges = Ragged<Edge>::from(links).values;
    sortUnique(edges);
    return edges;
}

/// The graph at the smallest k that connects every cell.
Ragged<Step> neighbourGraph(const Matrix& distances, const Job& job) {
    Edges edges;
    const auto tooFew = [&](std::size_t k) {
        Edges links = nearestLinks(distances, k, job);
        if (k < distances.rows && connectedComponents(links, distances.rows, job).size() > 1) {
            return true;
        }
        edges = std::move(links); // Each k that suffices is smaller than the last that did
        return false;
    };
    std::size_t low = fewestNeighbours;
    std::size_t high = low;
    for (; tooFew(high); high *= 2) {
        low = high + 1;
    }
    std::ranges::partition_point(std::views::iota(low, high), tooFew);
    return Ragged<Step>::gather(distances.rows, [&](const auto& add) {
        for (const auto [a, b] : edges) {
            add(a, {.cell = b, .length = distances[a][b]});
            add(b, {.cell = a, .length = distances[a][b]});
        }
    });
}

/// Tries the ways to `cell` through each neighbour, and returns whether any was shorter.
JUXTA_VECTORISED bool shorten(std::span<PathLengths> paths, std::size_t cell,
                              std::span<const Step> steps) {
    PathLengths best = paths[cell];
    for (const Step step : steps) {
#pragma omp simd
        for (std::size_t i = 0; i < sourcesAtOnce; ++i) {
            const float through = paths[step.cell].from[i] + step.length;
            best.from[i] = through < best.from[i] ? through : best.from[i];
        }
    }
    int shorter = 0;
#pragma omp simd reduction(| : shorter)
    for (std::size_t i = 0; i < sourcesAtOnce; ++i) {
        shorter |= best.from[i] < paths[cell].from[i] ? 1 : 0;
    }
    paths[cell] = best;
    return shorter != 0;
}

/// Fills rows [begin, end) of `lengths` with the shortest paths. Bellman and Ford's method does
/// more sums than Dijkstra's, but does them for many sources in one instruction.
void findPaths(const Ragged<Step>& graph, std::size_t begin, std::size_t end, Matrix& lengths) {
    PathLengths unreached{};
    unreached.from.fill(INFINITY);
    std::vector<PathLengths> paths(graph.size(), unreached);
    for (std::size_t source = begin; source < end; ++source) {
        paths[source].from[source - begin] = 0;
    }
    std::vector<char> due(graph.size(), 1);
    for (bool changed = true; changed;) {
        changed = false;
        for (std::size_t cell = 0; cell < graph.size(); ++cell) {
            if (std::exchange(due[cell], 0) != 0 && shorten(paths, cell, graph[cell])) {
                std::ranges::for_each(graph[cell], [&](Step step) { due[step.cell] = 1; });
                changed = true;
            }
        }
    }
    for (std::size_t source = begin; source < end; ++source) {
        std::ranges::transform(paths, lengths[source].begin(),
                               [&](const PathLengths& path) { return path.from[source - begin]; });
    }
}

/// Of non-negative numbers, whose bits are in the same order as they are. Copies only the few that
/// lie near the middle.
float exactMedian(std::span<const float> values) {
    const auto binOf = [](float value) { return std::bit_cast<std::uint32_t>(value) >> 16; };
    std::vector<std::size_t> upTo(1 << 16);
    std::ranges::for_each(values, [&](float value) { ++upTo[binOf(value)]; });
    std::partial_sum(upTo.begin(), upTo.end(), upTo.begin());
    const std::size_t lower = (values.size() - 1) / 2;
    const std::size_t upper = values.size() / 2;
    const std::size_t first = std::ranges::upper_bound(upTo, lower) - upTo.begin();
    const std::size_t last = std::ranges::upper_bound(upTo, upper) - upTo.begin();
    std::vector<float> middle;
    std::ranges::copy_if(values, std::back_inserter(middle),
                         [&](float value) { return binOf(value) - first <= last - first; });
    const auto ranked = [&](std::size_t rank) {
        const auto at = middle.end() - static_cast<std::ptrdiff_t>(upTo[last] - rank);
        std::ranges::nth_element(middle, at);
        return *at;
    };
    return (ranked(lower) + ranked(upper)) / 2;
}

} // namespace

Matrix cellKernel(const Matrix& components, const Job& job) {
    // One matrix holds the distances, then the paths, and then the weights.
    Matrix kernel = straightDistances(components, job);
    const Ragged<Step> graph = neighbourGraph(kernel, job);
    parallelRanges(kernel.rows, sourcesAtOnce, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        findPaths(graph, begin, end, kernel);
    });

    // The weight is exp(-d^2 / h), with d as a share of the longest path, and h = bandwidth *
    // median(d) / 2.
    const float falloff = 1 / std::max(0.5F * bandwidth * exactMedian(kernel.values) *
                                           std::ranges::max(kernel.values),
                                       1e-20F);
    parallelFor(kernel.rows, 64, job, [&](std::size_t cell) {
        double total = 0;
        for (float& entry : kernel[cell]) {
            // The floor keeps later sums clear of denormal numbers, which are slow.
            entry = std::exp(std::max(-entry * entry * falloff, -40.0F));
            total += entry;
        }
        for (float& entry : kernel[cell]) {
            entry *= static_cast<float>(1 / total);
        }
    });
    return kernel;
}

} // namespace juxta
