#include "core/segmentation/lattice.h"

#include "core/spatial/grid.h"

namespace juxta {
namespace {

/// A block of sites is as wide as the spacing of the cells.
constexpr int sitesPerSide = 8;
constexpr double reachInSpacings = 1.5;

} // namespace

Lattice::Lattice(const Patch& patch) : step_(patch.nuclei.usualSpacing / sitesPerSide) {
    const Grid blocks{.width = patch.nuclei.usualSpacing};
    std::vector<std::uint64_t> keys;
    for (const Point centre : patch.nuclei.spots.centres) {
        blocks.forEachIn(Box{centre, centre}.grown(reachInSpacings * blocks.width),
                         [&](std::uint64_t key) { keys.push_back(key); });
    }
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    for (const std::uint64_t key : keys) {
        firstSiteOfBlock_[key] = static_cast<std::int32_t>(sites_.size());
        for (int row = 0; row < sitesPerSide; ++row) {
            for (int column = 0; column < sitesPerSide; ++column) {
                const Point site = blocks.boxOf(key).low + Point{column + 0.5, row + 0.5} * step_;
                sites_.push_back(site);
                observed_.push_back(std::ranges::any_of(
                    patch.boxes, [&](const Box& box) { return box.contains(site); }));
            }
        }
    }
}

std::int32_t Lattice::siteAt(Point point) const {
    const Grid blocks{.width = step_ * sitesPerSide};
    const std::uint64_t key = blocks.keyAt(point);
    const auto block = firstSiteOfBlock_.find(key);
    if (block == firstSiteOfBlock_.end()) {
        return noLabel;
    }
    const Point steps = (point - blocks.boxOf(key).low) * (1 / step_);
    const auto whole = [](double value) {
        return std::clamp(static_cast<int>(value), 0, sitesPerSide - 1);
    };
    return block->second + whole(steps.y) * sitesPerSide + whole(steps.x);
}

std::vector<std::int32_t> Lattice::around(std::size_t site, int steps) const {
    std::vector<std::int32_t> found;
    for (int row = -steps; row <= steps; ++row) {
        for (int column = -steps; column <= steps; ++column) {
            if (row * row + column * column <= steps * steps + 1) {
                found.push_back(siteAt(sites_[site] + Point{column * step_, row * step_}));
            }
        }
    }
    std::erase(found, noLabel);
    return found;
}

std::vector<float> Lattice::smoothed(std::vector<float> values, int rounds) const {
    for (const Point along : {Point{step_, 0}, Point{0, step_}}) {
        std::vector<std::int32_t> next(sites_.size());
        std::ranges::transform(sites_, next.begin(),
                               [&](Point site) { return siteAt(site + along); });
        for (int round = 0; round < rounds; ++round) {
            const std::vector<float> before = values;
            for (std::size_t site = 0; site < sites_.size(); ++site) {
                if (next[site] != noLabel) {
                    const float flow = (before[site] - before[next[site]]) / 3;
                    values[site] -= flow;
                    values[next[site]] += flow;
                }
            }
        }
    }
    return values;
}

} // namespace juxta
