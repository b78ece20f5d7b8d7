#include "core/learn/segger_plan.h"

#include "core/data/labels.h"

#include <ranges>

namespace juxta {
namespace {

using Indices = std::vector<std::uint32_t>;

Indices allBelow(std::size_t count) {
    Indices all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

/// The transcripts that a layer reads in order to update these and the cells, ascending.
Indices readFor(const Indices& updated, const IndexRows& neighbours, const Indices& members) {
    if (updated.size() == neighbours.size()) {
        return updated;
    }
    std::vector<std::uint8_t> isRead(neighbours.size());
    for (const std::uint32_t member : members) {
        isRead[member] = 1;
    }
    for (const std::uint32_t transcript : updated) {
        isRead[transcript] = 1;
        for (const std::uint32_t neighbour : neighbours[transcript]) {
            isRead[neighbour] = 1;
        }
    }
    Indices read = allBelow(neighbours.size());
    std::erase_if(read, [&](std::uint32_t transcript) { return isRead[transcript] == 0; });
    return read;
}

std::vector<std::int32_t> positionsIn(const Indices& listed, std::size_t count) {
    std::vector<std::int32_t> positions(count, noLabel);
    for (std::size_t position = 0; position < listed.size(); ++position) {
        positions[listed[position]] = static_cast<std::int32_t>(position);
    }
    return positions;
}

IndexRows neighbourRows(const Indices& updated, const IndexRows& neighbours,
                        const std::vector<std::int32_t>& rowOf) {
    IndexRows rows{.offsets = std::vector<std::size_t>(updated.size() + 1)};
    for (std::size_t i = 0; i < updated.size(); ++i) {
        rows.offsets[i + 1] = rows.offsets[i] + neighbours[updated[i]].size();
    }
    rows.values.resize(rows.offsets.back());
    const auto toRow = [&](std::uint32_t neighbour) { return rowOf[neighbour]; };
    if (updated.size() == neighbours.size()) {
        std::ranges::transform(neighbours.values, rows.values.begin(), toRow);
        return rows;
    }
    for (std::size_t i = 0; i < updated.size(); ++i) {
        std::ranges::transform(neighbours[updated[i]], rows.values.begin() + rows.offsets[i],
                               toRow);
    }
    return rows;
}

/// `values` at the given positions, with `forNone` in place of noLabel.
Tensor indicesAt(const std::vector<std::int32_t>& values, const Indices& positions,
                 torch::Device device, std::int32_t forNone = noLabel) {
    return toIndices(positions | std::views::transform([&](std::uint32_t position) {
                         return values[position] == noLabel ? forNone : values[position];
                     }),
                     device);
}

} // namespace

SeggerPlan planSegger(const TranscriptGraph& graph, Indices wanted, std::size_t layerCount,
                      std::size_t geneCount, torch::Device device, const Job& job) {
    const std::size_t count = graph.genes.size();
    const std::size_t cellCount = graph.boundaryFeatures.rows;
    TORCH_CHECK(graph.neighbours.size() == count && graph.sendsTo.size() == count &&
                    graph.receivesFrom.size() == count,
                "one row per transcript");
    TORCH_CHECK(
        std::ranges::all_of(graph.genes, [&](std::size_t gene) { return gene < geneCount; }),
        "a gene is not in the panel");
    TORCH_CHECK(wanted.empty() || wanted.back() < count, "a wanted transcript is not in the graph");

    IndexRows byCell = groupByLabel(graph.sendsTo, cellCount);
    const Indices members = std::exchange(byCell.values, allBelow(byCell.values.size()));
    SeggerPlan plan{.members = {std::move(byCell), members.size(), job}};

    Indices updated = std::move(wanted);
    const auto addLayerBefore = [&](const std::vector<std::int32_t>& rowOf, std::size_t rowCount,
                                    bool updatesEveryRow) {
        const bool isLast = plan.layers.empty();
        plan.layers.insert(
            plan.layers.begin(),
            {.neighbours = {neighbourRows(updated, graph.neighbours, rowOf), rowCount, job},
             .ownRows = updatesEveryRow ? Tensor() : indicesAt(rowOf, updated, device),
             .nuclei =
                 isLast ? Tensor() : indicesAt(graph.receivesFrom, updated, device, cellCount),
             .memberRows = indicesAt(rowOf, members, device)});
    };
    while (plan.layers.size() + 1 < layerCount) {
        Indices read = readFor(updated, graph.neighbours, members);
        addLayerBefore(positionsIn(read, count), read.size(), read.size() == updated.size());
        updated = std::move(read);
    }
    addLayerBefore(graph.genes, geneCount, false);
    return plan;
}

} // namespace juxta
