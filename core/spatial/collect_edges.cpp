#include "core/spatial/collect_edges.h"

#include "core/base/parallel.h"

#include <bit>

namespace juxta {
namespace {

/// A bucket holds the edges of this many first nodes, and is sorted within the processor's cache.
constexpr std::uint32_t radix = 1024;
constexpr std::size_t mostParts = 256;

/// A stable pass of a radix sort.
void sortByDigit(std::span<Edge> edges, std::uint32_t Edge::* end, int shift) {
    const auto groups = Ragged<Edge>::gather(radix, [&](const auto& add) {
        for (const Edge edge : edges) {
            add((edge.*end >> shift) % radix, edge);
        }
    });
    std::ranges::copy(groups.values, edges.begin());
}

} // namespace

Edges collectEdges(std::size_t items, std::size_t nodeCount, const Job& job,
                   const std::function<void(std::uint32_t item, Edges& found)>& find) {
    const std::size_t grain = items / mostParts + 1;
    std::vector<Edges> parts(mostParts);
    parallelRanges(items, grain, [&](std::size_t begin, std::size_t end) {
        Edges found;
        for (std::size_t item = begin; item < end; ++item) {
            job.throwIfCancelled();
            find(item, found);
        }
        parts[begin / grain].assign(found.begin(), found.end()); // Without the spare capacity
    });
    auto buckets = Ragged<Edge>::gather(nodeCount / radix + 1, [&](const auto& add) {
        for (const Edges& part : parts) {
            job.throwIfCancelled();
            for (const Edge edge : part) {
                add(edge.first / radix, edge);
            }
        }
    });
    parts.clear();

    Edges edges = std::move(buckets.values);
    parallelFor(buckets.size(), 1, job, [&](std::size_t bucket) {
        const std::span<Edge> inBucket =
            std::span(edges).first(buckets.offsets[bucket + 1]).subspan(buckets.offsets[bucket]);
        for (int shift = 0; (nodeCount >> shift) > 0; shift += std::countr_zero(radix)) {
            sortByDigit(inBucket, &Edge::second, shift);
        }
        sortByDigit(inBucket, &Edge::first, 0);
    });
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    return edges;
}

} // namespace juxta
