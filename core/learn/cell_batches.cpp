#include "core/learn/cell_batches.h"

#include "core/data/labels.h"
#include "core/data/random_pairs.h"

#include <map>
#include <utility>

namespace juxta {
namespace {

constexpr std::size_t patchesInBatch = 6;
constexpr std::size_t cellsInPatch = 350;

} // namespace

Edges CellBatch::edgesOf(const IndexRows& neighbours) const {
    std::vector<std::int32_t> numberOf(neighbours.size(), noLabel);
    for (std::size_t number = 0; number < cells.size(); ++number) {
        numberOf[cells[number]] = static_cast<std::int32_t>(number);
    }
    Edges edges;
    for (std::uint32_t number = 0; number < cells.size(); ++number) {
        for (const std::uint32_t other : neighbours[cells[number]]) {
            if (std::cmp_greater(numberOf[other], number)) {
                edges.push_back(
                    {.first = number, .second = static_cast<std::uint32_t>(numberOf[other])});
            }
        }
    }
    return edges;
}

Edges CellBatch::uniformPairs(std::size_t count, const Edges& excluded, Random& random) const {
    Edges pairs = randomPairs(samples, coverage < 1 ? count + count / 4 : count, excluded, random);
    std::erase_if(pairs, [&](Edge pair) {
        return patches[pair.first] >= 0 && patches[pair.first] == patches[pair.second] &&
               !random.chance(coverage);
    });
    pairs.resize(std::min(count, pairs.size()));
    return pairs;
}

CellBatch drawBatch(const IndexRows& samples, Random& random) {
    struct Origin {
        std::int32_t sample;
        std::int32_t patch;
    };
    CellBatch batch;
    std::map<std::uint32_t, Origin> origins;
    const auto add = [&](std::span<const std::uint32_t> cells, std::size_t sample,
                         std::int32_t patch) {
        for (const std::uint32_t cell : cells) {
            origins[cell] = {.sample = static_cast<std::int32_t>(sample), .patch = patch};
        }
    };
    if (samples.values.size() <= mostCellsInBatch) {
        for (std::size_t sample = 0; sample < samples.size(); ++sample) {
            add(samples[sample], sample, noLabel);
        }
    }
    while (origins.size() < std::min(samples.values.size(), mostCellsInBatch / 2)) {
        const std::size_t sample = rowHolding(samples, random.below(samples.values.size()));
        const auto cells = samples[sample];
        if (cells.size() <= mostCellsInBatch) {
            add(cells, sample, noLabel);
            continue;
        }
        // Borders fall elsewhere each time, so that no edge is always cut.
        const std::size_t start = random.below(cells.size() % cellsInPatch + 1);
        for (const std::uint32_t patch :
             random.pickIndices(cells.size() / cellsInPatch, patchesInBatch)) {
            add(cells.subspan(start + patch * cellsInPatch, cellsInPatch), sample,
                static_cast<std::int32_t>(patch));
        }
        batch.coverage = static_cast<double>(patchesInBatch * cellsInPatch) / cells.size();
    }
    std::vector<std::int32_t> sampleOfCell;
    for (const auto [cell, origin] : origins) {
        batch.cells.push_back(cell);
        batch.patches.push_back(origin.patch);
        sampleOfCell.push_back(origin.sample);
    }
    batch.samples = groupByLabel(sampleOfCell, samples.size());
    return batch;
}

CellBatch withHalo(std::span<const std::uint32_t> core, const IndexRows& neighbours, int hops,
                   std::size_t most) {
    std::vector<std::uint32_t> cells(core.begin(), core.end());
    std::vector<bool> taken(neighbours.size());
    std::ranges::for_each(core, [&](std::uint32_t cell) { taken[cell] = true; });
    std::size_t next = 0;
    for (int hop = 0; hop < hops; ++hop) {
        for (const std::size_t end = cells.size(); next < end && cells.size() < most; ++next) {
            for (const std::uint32_t other : neighbours[cells[next]]) {
                if (!taken[other]) {
                    taken[other] = true;
                    cells.push_back(other);
                }
            }
        }
    }
    std::ranges::sort(cells);
    return {.cells = std::move(cells)};
}

} // namespace juxta
