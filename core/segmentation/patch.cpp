#include "core/segmentation/patch.h"

#include "core/base/parallel.h"
#include "core/spatial/hilbert_order.h"
#include "core/spatial/point_index.h"

namespace juxta {
namespace {

constexpr std::size_t neighbourCount = 6;
constexpr double neighbourReachUm = 5;
constexpr double rimInRadii = 1;

void locateInNuclei(Patch& patch, const Job& job) {
    const Nuclei& nuclei = patch.nuclei;
    const Nuclei::Spots& spots = nuclei.spots;
    const PointIndex index(spots.centres);
    patch.nearestNucleus.resize(patch.size(), noLabel);
    patch.nucleusDistance.resize(patch.size());
    patch.seeds.resize(patch.size());
    parallelFor(patch.size(), 4096, job, [&](std::size_t transcript) {
        const Point position = patch.positions[transcript];
        std::array<Neighbour, 4> buffer;
        double nearest = Box::infinity;
        double second = Box::infinity;
        for (const Neighbour& spot : index.nearest(position, buffer)) {
            const std::int32_t cell = spots.cells[spot.index];
            if (cell == patch.nearestNucleus[transcript]) {
                continue;
            }
            const double away = nuclei.distanceTo(cell, position);
            second = std::min(second, std::max(nearest, away));
            if (away < nearest) {
                nearest = away;
                patch.nearestNucleus[transcript] = cell;
            }
        }
        patch.nucleusDistance[transcript] = static_cast<float>(nearest);
        patch.seeds[transcript] = patch.nucleusWithin(
            transcript, std::clamp(second / 2, 0.0, rimInRadii * nuclei.usualRadius));
    });
}

} // namespace

Patch makePatch(const Transcripts& transcripts, const Nuclei& nuclei, const Area& area,
                const Job& job) {
    Patch patch{.boxes = area.boxes, .nuclei = nuclei.subset(area.nuclei)};
    patch.rows = hilbertOrder(transcripts.x, transcripts.y, job);
    for (const std::uint32_t row : patch.rows) {
        patch.positions.push_back(transcripts.position(row));
    }
    patch.genes = take(transcripts.genes.codes, patch.rows);
    locateInNuclei(patch, job);
    return patch;
}

void linkNeighbours(Patch& patch, const Job& job) {
    // A search would have to visit every point of a pile on one spot, so a few stand for it.
    std::vector<std::uint32_t> targets;
    for (std::uint32_t i = 0; i < patch.size(); ++i) {
        if (i <= neighbourCount || patch.positions[i] != patch.positions[i - neighbourCount - 1]) {
            targets.push_back(i);
        }
    }
    const PointIndex index(take(patch.positions, targets));
    std::vector<std::array<std::uint32_t, neighbourCount + 1>> found(patch.size());
    std::vector<std::uint8_t> counts(patch.size());
    parallelFor(patch.size(), 4096, job, [&](std::size_t i) {
        std::array<Neighbour, neighbourCount + 1> buffer;
        for (const Neighbour& other : index.nearest(patch.positions[i], buffer)) {
            if (targets[other.index] != i &&
                other.squaredDistance <= neighbourReachUm * neighbourReachUm) {
                found[i][counts[i]++] = targets[other.index];
            }
        }
    });
    for (std::size_t i = 0; i < patch.size(); ++i) {
        patch.neighbours.addRow(std::span(found[i]).first(counts[i]));
    }
}

} // namespace juxta
