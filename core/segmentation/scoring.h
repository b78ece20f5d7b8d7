#pragma once

#include "core/data/cost.h"
#include "core/segmentation/candidates.h"
#include "core/segmentation/nuclei.h"
#include "core/segmentation/options.h"

#include <optional>

namespace juxta {

struct TissueModel;

/// What was learned from a slide. Nucleus expansion learns nothing.
struct SlideModel {
    std::shared_ptr<const Segger> segger;
    std::vector<std::string> genes;
    std::shared_ptr<const TissueModel> tissue;
    TrainingHistory history;
    std::optional<LinkQuality> test; ///< On tiles kept from training and from the choice of epoch
    std::vector<std::string> notices;
};

/// A row for each transcript, in the order of the data set. Cells are numbered like the nuclei,
/// and those past the nuclei are fragments.
struct Scoring {
    Nuclei nuclei;
    /// For the fragments' ids. They follow from positions, so that the tiling does not change them.
    std::vector<std::uint64_t> fragmentNumbers;
    std::vector<Candidates> candidates;

    /// The baselines: the nearest nucleus within the reach of expansion, or noLabel, and whether
    /// the transcript lies in it.
    std::vector<std::int32_t> nearestNucleus;
    std::vector<std::uint8_t> inNucleus;

    [[nodiscard]] std::size_t cellCount() const { return nuclei.size() + fragmentNumbers.size(); }
};

/// Trains on a bounded sample of the slide, or reads the model that the options name.
SlideModel learnSlide(const Transcripts& transcripts, const Nuclei& nuclei,
                      const SegmentationOptions& options, const RunOptions& run, const Job& job);

/// Works tile by tile. The slide is the one that was learned from, or a part of it. Finished tiles
/// are kept in `resumeFolder`, unless that is empty, and a run with the same data, options and
/// model takes them from there. The caller removes the folder once the result is safe.
Scoring scoreTranscripts(const Transcripts& transcripts, Nuclei nuclei, const SlideModel& model,
                         const SegmentationOptions& options,
                         const std::filesystem::path& resumeFolder, const Job& job);

/// For `SegmentationOptions::modelFile`. Throws InputError when there is no trained network.
void saveModel(const std::filesystem::path& file, const SlideModel& model);

/// From measured rates, and at once.
Cost estimateCost(const Dataset& dataset, const SegmentationOptions& options);

} // namespace juxta
