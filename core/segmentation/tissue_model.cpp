#include "core/segmentation/tissue_model.h"

#include <numeric>

namespace juxta {
namespace {

constexpr float leastBackground = 0.025F; // Of the density in a cell

double countInNuclei(const Patch& patch) {
    return std::ranges::count_if(patch.nucleusDistance, [](float away) { return away < 0; });
}

/// From 0 at `none` to 1 at `full`; 0 for NaN.
float ramp(double value, double none, double full) {
    return std::isnan(value)
               ? 0
               : static_cast<float>(std::clamp((value - none) / (full - none), 0.0, 1.0));
}

} // namespace

double firstReach(const Nuclei& nuclei) {
    return std::max(3.3, 0.3 * nuclei.usualSpacing);
}

TissueModel firstGuess(const Patch& patch, std::size_t geneCount) {
    TissueModel tissue{.geneShares = std::vector<float>(geneCount),
                       .nucleusRadius = patch.nuclei.usualRadius,
                       .spacing = patch.nuclei.usualSpacing};
    for (const std::int32_t gene : patch.genes) {
        ++tissue.geneShares[gene];
    }
    for (float& share : tissue.geneShares) {
        share /= patch.size();
    }
    const double area =
        std::transform_reduce(patch.nuclei.shapes.begin(), patch.nuclei.shapes.end(), 0.0,
                              std::plus(), [](const Moments& shape) { return shape.area; });
    tissue.density = static_cast<float>((1 + countInNuclei(patch)) / area / tissue.nuclearGain);
    tissue.usualCount = static_cast<float>(patch.size()) / patch.nuclei.size();
    tissue.background = leastBackground * tissue.density;
    tissue.shapes.bareLogRadius = std::log(patch.nuclei.usualRadius + firstReach(patch.nuclei));
    return tissue;
}

void learnRates(TissueModel& tissue, const SourceTally& seen, const SourceTally& expected) {
    const double cytoplasm = seen.cytoplasm / expected.cytoplasm;
    const double drift = seen.drift / expected.drift / cytoplasm;
    tissue.nuclearGain = std::clamp(
        static_cast<float>(tissue.nuclearGain * seen.nuclei / expected.nuclei / cytoplasm), 0.3F,
        5.0F);
    // Soft borders can stand in for drift and background, which would otherwise sink to nothing.
    tissue.driftShare =
        std::clamp(static_cast<float>(tissue.driftShare * drift * drift), 0.08F, 0.2F);
    tissue.background =
        std::max(static_cast<float>(tissue.background * seen.background / expected.background),
                 leastBackground * tissue.density);
}

TissueModel withCaution(TissueModel learned, const Patch& patch, double geneAuroc) {
    // Shapes cannot be learned where cells are patchy inside, where genes hardly tell them apart,
    // or where nuclei leave them little room.
    const float trust = ramp(learned.patchiness, 0.05, 0.025) * ramp(geneAuroc, 0.56, 0.63) *
                        ramp(countInNuclei(patch) / patch.size(), 0.5, 0.38);
    const auto settle = [&](auto& value, double cautious) {
        value = static_cast<std::decay_t<decltype(value)>>(std::lerp(cautious, value, trust));
    };

    Reliance& reliance = learned.reliance;
    settle(reliance.link, 0.2 + 0.8 * ramp(geneAuroc, 0.6, 0.8));
    // In real tissue, borders that followed the genes strayed from the stained ones.
    settle(reliance.genesOnShape, 0.02);
    settle(reliance.density, 0);
    settle(reliance.edgeSharpness, 0.6);
    settle(reliance.fragmentCost, 0.5);
    settle(learned.driftShare, 0.01);
    settle(learned.unseenShare, 1);
    settle(learned.background, leastBackground * learned.density);

    const ShapePrior guess = firstGuess(patch, learned.geneShares.size()).shapes;

    ShapePrior& shapes = learned.shapes;
    settle(shapes.bareLogRadius, guess.bareLogRadius);
    for (std::size_t i = 0; i < shapes.weights.size(); ++i) {
        settle(shapes.weights[i], guess.weights[i]);
    }
    for (std::size_t order = 0; order < orderCount; ++order) {
        settle(shapes.variances[order], guess.variances[order]);
        settle(shapes.bareVariances[order], guess.bareVariances[order]);
    }
    return learned;
}

} // namespace juxta
