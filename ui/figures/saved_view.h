#pragma once

#include "core/project/project.h"
#include "ui/state/tissue_state.h"

namespace juxta::ui {

/// Without the step and the box, which the state does not know.
SavedView savedViewOf(const TissueState& state);

/// What the state's data cannot show is passed over.
void applyView(TissueState& state, const SavedView& view);

/// What the window would show of a project, for drawing without one.
TissueState stateOf(const Project& project, const Job& job);

} // namespace juxta::ui
