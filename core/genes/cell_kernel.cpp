#include "core/genes/cell_kernel.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/spatial/communities.h"
#include "core/spatial/hnsw.h"

#include <queue>
#include <ranges>

namespace juxta {
namespace {

constexpr std::size_t fewestNeighbours = 5; // Counting the cell itself
constexpr float bandwidth = 0.1F;

// For the approximate kernel.
constexpr std::size_t mostNeighbours = 16;
constexpr std::size_t landmarkCount = 64;
constexpr std::size_t weightsKept = 400;

/// A cell and the way to it.
using Step = std::pair<float, std::uint32_t>;

float euclidean(std::span<const float> a, std::span<const float> b) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    }
    return std::sqrt(sum);
}

/// Links each point to those of its candidates that are no farther than its k-th nearest.
Edges nearestLinks(const Matrix& points, const IndexRows& candidates, std::size_t k,
                   const Job& job) {
    std::vector<Edges> links(points.rows);
    parallelFor(points.rows, 32, job, [&](std::size_t row) {
        const auto others = candidates[candidates.size() == 1 ? 0 : row];
        std::vector<float> distances(others.size());
        std::ranges::transform(others, distances.begin(),
                               [&](auto other) { return euclidean(points[row], points[other]); });
        std::vector<float> smallest(std::min(k, others.size()));
        std::ranges::partial_sort_copy(distances, smallest);
        for (std::size_t i = 0; i < others.size(); ++i) {
            if (others[i] != row && distances[i] <= smallest.back()) {
                links[row].push_back(Edge::between(row, others[i]));
            }
        }
    });
    Edges edges = Ragged<Edge>::from(links).values;
    sortUnique(edges);
    return edges;
}

/// The graph at the smallest k that connects every point, or that uses every candidate.
/// `candidates` has a row for each point, or a single row that serves all.
Ragged<Step> neighbourGraph(const Matrix& points, const IndexRows& candidates, const Job& job) {
    const auto tooFew = [&](std::size_t k) {
        return k < candidates[0].size() &&
               connectedComponents(nearestLinks(points, candidates, k, job), points.rows, job)
                       .size() > 1;
    };
    std::size_t low = fewestNeighbours;
    std::size_t high = low;
    for (; tooFew(high); high *= 2) {
        low = high + 1;
    }
    const auto range = std::views::iota(low, high);
    const Edges edges =
        nearestLinks(points, candidates,
                     low + (std::ranges::partition_point(range, tooFew) - range.begin()), job);
    return Ragged<Step>::gather(points.rows, [&](const auto& add) {
        for (const auto [a, b] : edges) {
            const float length = euclidean(points[a], points[b]);
            add(a, {length, b});
            add(b, {length, a});
        }
    });
}

/// Dijkstra's search from each source to its `limit` nearest cells, which come nearest first.
std::vector<std::vector<Step>> shortestPaths(const Ragged<Step>& graph,
                                             std::span<const std::uint32_t> sources,
                                             std::size_t limit, const Job& job) {
    std::vector<std::vector<Step>> paths(sources.size());
    parallelRanges(
        sources.size(), limit < graph.size() ? 256 : 8, [&](std::size_t begin, std::size_t end) {
            std::vector<float> best(graph.size(), INFINITY);
            for (std::size_t i = begin; i < end; ++i) {
                job.throwIfCancelled();
                std::vector<std::uint32_t> touched = {sources[i]};
                std::priority_queue<Step, std::vector<Step>, std::greater<>> frontier;
                frontier.emplace(best[sources[i]] = 0, sources[i]);
                while (!frontier.empty() && paths[i].size() < limit) {
                    const auto [length, node] = frontier.top();
                    frontier.pop();
                    if (length > best[node]) {
                        continue;
                    }
                    paths[i].emplace_back(length, node);
                    for (const auto& [step, next] : graph[node]) {
                        if (length + step < best[next]) {
                            frontier.emplace(best[next] = length + step, next);
                            touched.push_back(next);
                        }
                    }
                }
                std::ranges::for_each(touched, [&](auto node) { best[node] = INFINITY; });
            }
        });
    return paths;
}

/// The kernel is exp(-d^2 / h), with d as a share of the longest path and h = bandwidth *
/// median(d) / 2. This is the factor of the squared length of a path.
float falloffOf(const std::vector<std::vector<Step>>& paths) {
    std::vector<float> lengths;
    for (const auto& row : paths) {
        std::ranges::transform(row, std::back_inserter(lengths), &Step::first);
    }
    const auto upper = lengths.begin() + std::ssize(lengths) / 2;
    std::ranges::nth_element(lengths, upper);
    const float middle =
        lengths.size() % 2 == 1 ? *upper : (*upper + *std::max_element(lengths.begin(), upper)) / 2;
    return 1 / std::max(0.5F * bandwidth * middle * std::ranges::max(lengths), 1e-20F);
}

} // namespace

CellKernel cellKernel(const Matrix& components, bool exact, std::uint64_t seed, const Job& job) {
    const std::size_t count = components.rows;
    const IndexRows all = groupByLabel(std::vector<std::int32_t>(count), 1);
    const Ragged<Step> graph = neighbourGraph(
        components, exact ? all : hnswNearest(components, components, mostNeighbours, job), job);
    const auto paths = shortestPaths(graph, all[0], exact ? count : weightsKept, job);
    const float falloff =
        exact ? falloffOf(paths)
              : falloffOf(shortestPaths(graph, Random(seed).pickIndices(count, landmarkCount),
                                        count, job));

    CellKernel kernel(count);
    parallelFor(count, 64, job, [&](std::size_t cell) {
        double total = 0;
        for (const auto& [length, other] : paths[cell]) {
            // The floor keeps later sums clear of denormal numbers, which are slow.
            total +=
                kernel[cell]
                    .emplace_back(other, std::exp(std::max(-length * length * falloff, -40.0F)))
                    .weight;
        }
        for (KernelWeight& entry : kernel[cell]) {
            entry.weight *= static_cast<float>(1 / total);
        }
    });
    return kernel;
}

} // namespace juxta
