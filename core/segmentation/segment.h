#pragma once

#include "core/segmentation/quality.h"
#include "core/segmentation/scoring.h"

namespace juxta {

struct SegmentationResult {
    SegmentationOptions options;
    RunOptions run;
    std::string device;

    std::shared_ptr<const SlideModel> model;
    std::shared_ptr<const Scoring> scoring; ///< Whatever the cut

    /// The cells at `options.scoreCut`, ready for the other steps. One grown from a nucleus keeps
    /// its id and type. Ring i is the outline of cell i.
    std::shared_ptr<const Dataset> dataset;
    /// The id of each cell number in `scoring`, also of those that the cut left empty.
    std::vector<std::string> candidateIds;
    std::size_t fragmentCount = 0; ///< The last cells of `dataset`, which have no nucleus

    std::vector<SegmentationQuality> quality; ///< The baselines, then this result
    Edges genePairs;                          ///< Those of every row's MECR
    double seconds = 0;
};

/// See scoreTranscripts() for `resumeFolder`.
SegmentationResult segment(const Dataset& dataset, const SegmentationOptions& options,
                           const RunOptions& run, const Job& job,
                           const std::filesystem::path& resumeFolder = {});

/// Learns from `whole` and segments `part`, which is cropped() from it.
SegmentationResult segmentRegion(const Dataset& whole, const Dataset& part,
                                 const SegmentationOptions& options, const RunOptions& run,
                                 const Job& job);

/// Makes the cells again, without training or scoring. `source` is the data that was segmented.
SegmentationResult withScoreCut(const SegmentationResult& result, const Dataset& source, double cut,
                                const Job& job);

/// The transcripts in the box, with the nuclei, cells and outlines that reach into it.
Dataset cropped(const Dataset& dataset, const Box& box);

/// Numbered like the cells of the Scoring, so that two compare transcript by transcript. Another
/// tool's cell has the number of the nucleus that it holds, or else one past all of the Scoring's.
struct Segmented {
    std::vector<std::int32_t> cells; ///< Of each transcript, or noLabel
    std::size_t cellCount = 0;
    Ragged<Point> rings; ///< Of each cell; empty for one without transcripts
};

/// What the row of `result.quality` with this key measured.
Segmented segmentationNamed(const SegmentationResult& result, const Dataset& source,
                            const std::string& key, const Job& job);

} // namespace juxta
