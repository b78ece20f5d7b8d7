#pragma once

#include "core/interactions/model.h"

#include <nlohmann/json_fwd.hpp>

namespace juxta {

/// What a model's file holds, for a project to hold too. The second throws as readSealed() expects.
nlohmann::json documentOf(const InteractionModel& model);
InteractionModel modelFrom(const nlohmann::json& stored, const InteractionOptions& options,
                           const RunOptions& run);

void saveModel(const std::filesystem::path& file, const InteractionModel& model);

/// Reads `options.modelFile`. The model's options are `options`, apart from those that its weights
/// and its held-out pairs depend on.
InteractionModel readModel(const InteractionOptions& options, const RunOptions& run);

/// What a user must know about this model on these data. Throws InputError if they share too few
/// genes.
std::vector<std::string> noticesOfUse(const InteractionModel& model, const Dataset& dataset,
                                      const GraphOptions& graphOptions);

} // namespace juxta
