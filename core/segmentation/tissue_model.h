#pragma once

#include "core/segmentation/cell_shape.h"
#include "core/segmentation/patch.h"

namespace juxta {

/// How far each kind of evidence is believed. docs/methods.md says how the values were chosen.
struct Reliance {
    float link = 1.1F;          ///< The power of a link's likelihood ratio
    float genesOnShape = 0.5F;  ///< Below 1, since neighbouring transcripts err together
    float density = 1;          ///< Of everything that follows from where transcripts are dense
    float edgeSharpness = 2;    ///< Of a cell's free edge, against that of a border between cells
    float fragmentCost = 0.15F; ///< The log likelihood that a fragment must gain per transcript
};

/// What the cells of one slide have in common.
struct TissueModel {
    ShapePrior shapes;
    Reliance reliance;
    std::vector<float> geneShares;
    // Of the whole slide, for which those of a part would be a poor stand-in.
    double nucleusRadius = 0;
    double spacing = 0;

    float density = 0;    ///< In the cytoplasm of a usual cell, per µm²
    float usualCount = 0; ///< Of the transcripts in a cell
    float nuclearGain = 1.3F;
    float driftShare = 0.08F; ///< Of the transcripts that have moved by some micrometres
    float background = 0;     ///< Per µm²
    /// Beyond the cells, the cytoplasm of those out of plane, against the density inside.
    float unseenShare = 0;

    /// The squared coefficient of variation of the density within cells, beyond Poisson noise.
    float patchiness = 0;
};

/// Transcripts by their source, either as seen or as the model expects them.
struct SourceTally {
    double cytoplasm = 1;
    double nuclei = 1;
    double drift = 1;
    double background = 1;
};

/// How far from its nucleus a cell extends, before anything is learned.
double firstReach(const Nuclei& nuclei);

TissueModel firstGuess(const Patch& patch, std::size_t geneCount);

/// A step of expectation maximisation.
void learnRates(TissueModel& tissue, const SourceTally& seen, const SourceTally& expected);

/// Falls back from the learned model towards distance from the nuclei, as far as the slide shows
/// that the model does not hold for it. `geneAuroc` says how well one gene tells cells apart.
TissueModel withCaution(TissueModel learned, const Patch& patch, double geneAuroc);

} // namespace juxta
