#pragma once

#include "core/segmentation/patch.h"

#include <unordered_map>

namespace juxta {

/// Evenly spaced sites over the part of a patch that cells could reach. They stand for its
/// surface, so that a place without transcripts is evidence too. The sites of two patches of one
/// slide coincide where the patches overlap.
class Lattice {
public:
    explicit Lattice(const Patch& patch);

    [[nodiscard]] const std::vector<Point>& sites() const { return sites_; }
    [[nodiscard]] double step() const { return step_; }
    /// noLabel far from every nucleus.
    [[nodiscard]] std::int32_t siteAt(Point point) const;
    /// The sites within `steps` of one, with itself.
    [[nodiscard]] std::vector<std::int32_t> around(std::size_t site, int steps) const;
    /// Whether the patch knows the transcripts there.
    [[nodiscard]] bool isObserved(std::size_t site) const { return observed_[site]; }

    /// Each site's value summed with those around it, under a bell whose variance, in squared
    /// steps, is two thirds of `rounds`.
    [[nodiscard]] std::vector<float> smoothed(std::vector<float> values, int rounds) const;

private:
    double step_;
    std::vector<Point> sites_;
    std::vector<bool> observed_;
    std::unordered_map<std::uint64_t, std::int32_t> firstSiteOfBlock_;
};

} // namespace juxta
