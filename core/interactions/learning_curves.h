#pragma once

#include "core/interactions/assessment.h"
#include "core/interactions/model.h"
#include "core/interactions/study.h"

namespace juxta {

/// With its curves named and no epoch yet.
TrainingHistory emptyHistory(const InteractionOptions& options,
                             std::span<const Assessment> baselines);

/// A sample of one fold's held-out pairs, scored after each epoch. It is for display: nothing that
/// it measures reaches the model.
class LearningCurves {
public:
    LearningCurves(const Study& study, const EdgeSplit& split, const NeighbourAxes& axes,
                   TenetTraining& training, const Job& job);

    /// A value for each curve of emptyHistory().
    [[nodiscard]] std::vector<double> measure(const Tenet& tenet,
                                              const TenetTraining& training) const;

private:
    Edges pairs_; ///< Numbered within the watched batch: positives and negatives of each curve in
                  ///< turn
    std::vector<std::size_t> ends_;
    Matrix cues_;
};

} // namespace juxta
