#include "core/genes/cell_kernel.h"

#include "core/base/parallel.h"
#include "core/learn/vectorise.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <queue>
#include <ranges>
#include <utility>

namespace juxta {
namespace {

constexpr float bandwidth = 0.1F;
constexpr std::size_t sourcesAtOnce = 32;
constexpr std::size_t sampledSources = 256;

/// The ways to one cell from several sources.
struct alignas(64) PathLengths {
    std::array<float, sourcesAtOnce> from;
};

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

/// Fills a row of `lengths` for each source with its shortest paths. Bellman and Ford's method does
/// more sums than Dijkstra's, but does them for many sources in one instruction.
void findPaths(const Ragged<Step>& graph, std::span<const std::uint32_t> sources, float* lengths) {
    PathLengths unreached{};
    unreached.from.fill(INFINITY);
    std::vector<PathLengths> paths(graph.size(), unreached);
    for (std::size_t i = 0; i < sources.size(); ++i) {
        paths[sources[i]].from[i] = 0;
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
    for (std::size_t i = 0; i < sources.size(); ++i) {
        std::ranges::transform(paths, lengths + i * paths.size(),
                               [&](const PathLengths& path) { return path.from[i]; });
    }
}

Matrix pathsFrom(const Ragged<Step>& graph, std::span<const std::uint32_t> sources,
                 const Job& job) {
    Matrix lengths(sources.size(), graph.size());
    parallelRanges(sources.size(), sourcesAtOnce, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        findPaths(graph, sources.subspan(begin, end - begin), lengths[begin].data());
    });
    return lengths;
}

/// Dijkstra's search for the `count` nearest cells, with the lengths of their paths as weights.
std::vector<KernelWeight> nearestAlong(const Ragged<Step>& graph, std::uint32_t source,
                                       std::size_t count) {
    using Way = std::pair<float, std::uint32_t>;
    std::priority_queue<Way, std::vector<Way>, std::greater<>> frontier;
    frontier.emplace(0, source);
    std::vector<KernelWeight> found;
    while (!frontier.empty() && found.size() < count) {
        const auto [length, cell] = frontier.top();
        frontier.pop();
        if (std::ranges::find(found, cell, &KernelWeight::cell) == found.end()) {
            found.push_back({.cell = cell, .weight = length});
            for (const Step step : graph[cell].first(std::min(count, graph[cell].size()))) {
                frontier.emplace(length + step.length, step.cell);
            }
        }
    }
    return found;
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

/// The weight is exp(-d^2 / h), with d as a share of the longest path and h = bandwidth *
/// median(d) / 2. This is the factor of the squared length of a path.
float falloffOf(std::vector<float> lengths) {
    std::erase(lengths, INFINITY);
    return 1 /
           std::max(0.5F * bandwidth * exactMedian(lengths) * std::ranges::max(lengths), 1e-20F);
}

/// Turns the lengths of paths into weights that sum to 1.
template <typename Lengths>
void weigh(Lengths lengths, float falloff) {
    double total = 0;
    for (float& entry : lengths) {
        // The floor keeps later sums clear of denormal numbers, which are slow.
        entry = std::exp(std::max(-entry * entry * falloff, -40.0F));
        total += entry;
    }
    for (float& entry : lengths) {
        entry *= static_cast<float>(1 / total);
    }
}

} // namespace

CellKernel cellKernel(const Matrix& components, std::vector<std::uint32_t> landmarks,
                      const Job& job) {
    const auto graph = std::make_shared<const Ragged<Step>>(expressionGraph(components, job));
    const std::size_t stride =
        landmarks.size() == components.rows ? 1 : landmarks.size() / sampledSources + 1;
    std::vector<std::uint32_t> sources((landmarks.size() + stride - 1) / stride);
    for (std::size_t i = 0; i < sources.size(); ++i) {
        sources[i] = landmarks[i * stride];
    }
    const float falloff = falloffOf(pathsFrom(*graph, sources, job).values);

    CellKernel kernel{.landmarks = std::move(landmarks)};
    kernel.heaviest.resize(components.rows);
    parallelFor(components.rows, 64, job, [&](std::size_t cell) {
        kernel.heaviest[cell] = nearestAlong(*graph, cell, CellKernel::neighbourhoodSize);
        weigh(kernel.heaviest[cell] | std::views::transform(&KernelWeight::weight), falloff);
    });
    kernel.weightsFor = [graph, falloff](std::span<const std::uint32_t> cells) {
        Matrix weights = pathsFrom(*graph, cells, Job());
        for (std::size_t row = 0; row < weights.rows; ++row) {
            weigh(weights[row], falloff);
        }
        return weights;
    };
    return kernel;
}

} // namespace juxta
