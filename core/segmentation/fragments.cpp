#include "core/segmentation/fragments.h"

#include "core/base/statistics.h"
#include "core/spatial/communities.h"

namespace juxta {

IndexRows findFragments(const Slide& slide, const std::vector<bool>& leftOver, std::size_t fewest,
                        const Job& job) {
    std::vector<std::uint32_t> nodes;
    std::vector<std::uint32_t> nodeOf(slide.size());
    for (std::uint32_t transcript = 0; transcript < slide.size(); ++transcript) {
        if (leftOver[transcript]) {
            nodeOf[transcript] = nodes.size();
            nodes.push_back(transcript);
        }
    }
    // Only mutual neighbours join, so that stray molecules do not bridge two groups.
    Edges edges;
    for (const std::uint32_t transcript : nodes) {
        job.throwIfCancelled();
        for (const std::uint32_t other : slide.neighbours[transcript]) {
            if (other > transcript && leftOver[other] &&
                std::ranges::count(slide.neighbours[other], transcript) > 0) {
                edges.push_back({.first = nodeOf[transcript], .second = nodeOf[other]});
            }
        }
    }
    const IndexRows components = connectedComponents(edges, nodes.size(), job);
    IndexRows groups;
    for (std::size_t component = 0; component < components.size(); ++component) {
        if (components[component].size() >= fewest) {
            groups.addRow(take(nodes, components[component]));
        }
    }
    return groups;
}

std::size_t usualCellSize(const Assignment& assignment) {
    std::vector<std::size_t> sizes(assignment.cellCount);
    for (const std::int32_t cell : assignment.cells) {
        if (cell != noLabel) {
            ++sizes[cell];
        }
    }
    std::erase(sizes, 0);
    return median(sizes);
}

} // namespace juxta
