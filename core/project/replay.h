#pragma once

#include "core/project/project_file.h"

namespace juxta {

struct Replay {
    Project project;
    std::vector<std::string> notices;
};

/// Runs the steps again on `dataset`, which `origin` gave. On the project's own data, `annotated`
/// is its cells, whose types then carry over by id. Other cells are clustered if the project's
/// were.
Replay replay(const Recipe& recipe, std::optional<Origin> origin,
              const std::shared_ptr<const Dataset>& dataset, const CellResults* annotated,
              const std::string& device, const Job& job,
              const std::filesystem::path& resumeFolder = {});

/// Equal for recipes that give the same results.
std::size_t digestOfRecipe(Recipe recipe);

} // namespace juxta
