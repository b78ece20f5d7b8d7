#pragma once

#include "ui/figures/drawing.h"
#include "ui/figures/viewport.h"
#include "ui/state/tissue_state.h"

class QPainter;

namespace juxta::ui {

void paintDrawing(QPainter& painter, const Drawing& drawing, const Viewport& viewport,
                  const Job& job);

/// Writes the view on white, with every transcript. Needs no OpenGL, and any thread may call it.
void writeTissueFigure(const std::filesystem::path& file, const TissueState& state,
                       const Viewport& viewport, const Job& job, std::size_t image = 0);

} // namespace juxta::ui
