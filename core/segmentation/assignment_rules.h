#pragma once

#include "core/segmentation/patch.h"
#include "core/segmentation/scoring.h"

namespace juxta {

struct Fragment {
    Point origin; ///< Where it was found, which does not depend on the tiling
    Point centre;
};

/// Cells are numbered like the patch's nuclei, and then like `fragments`.
struct PatchScores {
    std::vector<Candidates> candidates;
    std::vector<Fragment> fragments;
};

/// Fits the cells of a sample together with what they have in common.
TissueModel learnTissue(const Patch& sample, const SlideModel& model, double geneAuroc,
                        const SegmentationOptions& options, const Job& job);

/// By the options' rule. Those with a network need the patch's neighbours.
PatchScores scorePatch(const Patch& patch, const SlideModel& model,
                       const SegmentationOptions& options, const Job& job);

} // namespace juxta
