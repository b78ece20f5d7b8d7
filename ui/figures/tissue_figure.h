#pragma once

#include "ui/figures/viewport.h"
#include "ui/state/tissue_state.h"

namespace juxta::ui {

/// Writes the view on white, with every transcript. Needs no OpenGL, and any thread may call it.
void writeTissueFigure(const std::filesystem::path& file, const TissueState& state,
                       const Viewport& viewport, const Job& job, std::size_t image = 0);

} // namespace juxta::ui
