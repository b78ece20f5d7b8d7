#pragma once

#include "core/segmentation/options.h"
#include "core/segmentation/quality.h"

#include <optional>

namespace juxta {

struct SegmentationResult {
    SegmentationOptions options;
    RunOptions run;
    std::string device;

    /// The new cells, ready for the other steps. One grown from a nucleus keeps its id and type.
    std::shared_ptr<const Dataset> dataset;
    std::vector<float> scores;     ///< For each transcript; zero where it is unassigned
    std::size_t fragmentCount = 0; ///< The last cells, which have no nucleus

    TrainingHistory history;         ///< Empty for nucleus expansion
    std::optional<LinkQuality> test; ///< On tiles kept from training and from the choice of epoch
    std::vector<SegmentationQuality> quality; ///< The baselines, then this result
    double seconds = 0;
};

SegmentationResult segment(const Dataset& dataset, const SegmentationOptions& options,
                           const RunOptions& run, const Job& job);

} // namespace juxta
