#pragma once

#include "core/interactions/model.h"
#include "core/interactions/study.h"

namespace juxta {

/// Trains every fold of `model` on from its present weights, calibrates them and chooses the
/// threshold. The folds keep step, and their mean fills `history`, whose curves are those of
/// emptyHistory() or none.
TrainingHistory fitFolds(InteractionModel& model, const Study& study, TrainingHistory history,
                         const Job& job);

} // namespace juxta
