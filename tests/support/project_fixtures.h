#pragma once

#include "core/io/xenium.h"
#include "core/project/replay.h"
#include "tests/support/fixtures.h"

namespace juxta::test {

/// Writes a small tissue into `folder`, and runs every step on it.
inline Project analysedProject(const std::filesystem::path& folder, int cells = 150) {
    writeXeniumFolder(folder, simulated(cells), {}, quietJob);
    Recipe recipe{.segments = true,
                  .findsTypes = true,
                  .findsInteractions = true,
                  .findsSignals = true,
                  .interactionSeed = 3};
    recipe.settings.segmentation.model.epochs = 1;
    recipe.settings.interactions = {.genesPerCell = 6, .folds = 2, .model = {.epochs = 3}};
    const Origin origin{.source = folder};
    Project project = replay(recipe, origin, std::make_shared<Dataset>(origin.read(quietJob)),
                             nullptr, "cpu", quietJob)
                          .project;
    project.regions = {{.name = "<b>", .surface = {{{{0, 0}, {90, 0}, {0, 90}}}}}};
    project.view.display.bookmarks = {{.name = "Gland", .box = {.low = {1, 2}, .high = {30, 40}}}};
    return project;
}

} // namespace juxta::test
