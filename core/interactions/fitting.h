#pragma once

#include "core/interactions/assessment.h"
#include "core/interactions/model.h"
#include "core/interactions/study.h"

namespace juxta {

/// Trains every fold of `model` on from its present weights, calibrates them and chooses the
/// threshold. The folds keep step, and the history is their mean.
TrainingHistory fitFolds(InteractionModel& model, const Study& study,
                         std::span<const Assessment> baselines, const Job& job);

} // namespace juxta
