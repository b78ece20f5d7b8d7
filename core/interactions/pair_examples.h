#pragma once

#include "core/interactions/study.h"
#include "core/learn/neighbour_axes.h"

namespace juxta {

/// The training pairs that are set aside to calibrate scores and to choose the threshold.
HoldOutRule validationRule(const EdgeSplit& split);

/// Training pairs for the pair decoder, each described as a held-out pair will be: by communities
/// and axes that were found without it.
PairExamples pairExamples(const Study& study, const EdgeSplit& split, const AxisLearner& learner,
                          const Job& job);

} // namespace juxta
