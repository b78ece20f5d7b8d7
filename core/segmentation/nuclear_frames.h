#pragma once

#include "core/segmentation/nuclei.h"
#include "core/spatial/label_grid.h"

#include <map>

namespace juxta {

/// What a cell's outline must enclose: its nuclei, and bridges between them that go round the
/// nuclei of others. Lengths are in steps of a grid. A fragment has no frame.
class NuclearFrames {
public:
    static constexpr double bridgeRadius = 1.5;
    /// Bounds the work for a "cell" that is strewn over the slide.
    static constexpr double longestReach = 120;

    /// Refers to `nuclei`. Only the cells that are `wanted` get bridges.
    NuclearFrames(const Nuclei& nuclei, double stepUm,
                  const std::function<bool(std::size_t cell)>& wanted, const Job& job);

    /// Largest first, and without those that reach too far from it to share an outline.
    [[nodiscard]] std::vector<std::vector<Point>> nucleiOf(std::size_t cell) const;
    /// The middle line of the bridges, as a ring without area. Empty for a single nucleus.
    [[nodiscard]] Ring bridgesOf(std::size_t cell) const;
    /// Negative inside the frame.
    [[nodiscard]] double distanceTo(std::size_t cell, Point point) const;

private:
    const Nuclei* nuclei_;
    double stepUm_;
    std::map<std::size_t, std::vector<Point>> bridges_;
};

/// The centre, or for a bent or small ring the node that lies deepest in it.
Node nodeWithin(Ring ring);

} // namespace juxta
