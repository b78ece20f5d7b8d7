#pragma once

#include "core/segmentation/tissue_model.h"

#include <Eigen/Core>

/// The density of transcripts at a place, split among the cells that could have made them.
namespace juxta {

/// A place is weighed against this many cells, with a value for each in a Lanes.
constexpr int rivalCount = 8;
using Lanes = Eigen::Array<float, rivalCount, 1>;

/// Where a transcript or a site lies in relation to the rival cells.
struct Place {
    static constexpr float inNucleus = -20;

    /// Of the distance from the nucleus plus the radius of a usual one, or inNucleus.
    Lanes logDistance;
    Lanes squaredDistance;
    Lanes link; ///< How much likelier the gene is in each cell than on the slide; 1 for a site
    std::array<std::uint8_t, rivalCount> direction;
};

/// The present state of the rival cells.
struct Rivals {
    std::array<const CellShape*, rivalCount> shapes;
    Lanes density;   ///< Zero for a cell that is absent
    Lanes driftPeak; ///< Drifted transcripts lie in a bell around their cell
    Lanes driftFall;
};

struct Mixture {
    /// `blur` is the variance of a border, in log radius, that no number of transcripts removes.
    Mixture(const Place& place, const Rivals& rivals, const TissueModel& tissue, float blur) {
        Lanes depth;
        Lanes doubt;
        for (int k = 0; k < rivalCount; ++k) {
            depth[k] = rivals.shapes[k]->logRadius[place.direction[k]];
            doubt[k] = rivals.shapes[k]->variance[place.direction[k]];
        }
        depth = (rivals.density > 0).select(depth - place.logDistance, -30);
        const float deepest = depth.maxCoeff();
        depth -= deepest;
        // Doubt about the shapes of the deepest cells softens their border.
        const Lanes contest = (1 + 2 * depth).max(0);
        sharpness_ = 1.7F / std::sqrt(blur + 1.5F * tissue.reliance.density *
                                                 (contest * doubt).sum() / contest.sum());
        share = (sharpness_ * depth).max(-30).exp();
        const float sum = share.sum();
        const float edge = sharpness_ * tissue.reliance.edgeSharpness;
        const float outside = std::exp(std::clamp(-edge * deepest, -30.0F, 30.0F)) / sum;
        share *= 1 / (sum * (1 + outside));
        unseen_ = outside * tissue.unseenShare;
        displaced_ =
            (1 + unseen_) * (1 + outside) - tissue.reliance.edgeSharpness * (outside - unseen_);

        const Lanes density = (place.logDistance == Place::inNucleus)
                                  .select(rivals.density * tissue.nuclearGain, rivals.density);
        body = share * density * (1 - tissue.driftShare);
        drift =
            density * rivals.driftPeak * (rivals.driftFall * place.squaredDistance).max(-30).exp();
        background = tissue.background;
    }

    /// The density of the cytoplasm that no cell in the plane accounts for.
    [[nodiscard]] float unseen(const Lanes& link) const { return unseen_ * (body * link).sum(); }
    [[nodiscard]] float total(const Lanes& link) const {
        return ((body * (1 + unseen_) + drift) * link).sum() + background;
    }
    /// The derivative of total() by each cell's log radius.
    [[nodiscard]] Lanes slope(const Lanes& link) const {
        const Lanes held = body * link;
        return sharpness_ * (held * (1 + unseen_) - share * (held.sum() * displaced_));
    }

    Lanes share; ///< The probability that each cell covers the place
    // Densities, whatever the gene.
    Lanes body;
    Lanes drift;
    float background;

private:
    float sharpness_;
    float unseen_;
    float
        displaced_; ///< What a growing cell takes from its rivals, less what it wins from the void
};

} // namespace juxta
