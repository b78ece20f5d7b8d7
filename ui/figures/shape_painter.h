#pragma once

#include "core/base/job.h"
#include "ui/figures/drawing.h"
#include "ui/figures/viewport.h"

class QPainter;

namespace juxta::ui {

/// In PDF and SVG a dense layer becomes an image, with `density` pixels to a logical one.
void paintDrawing(QPainter& painter, const Drawing& drawing, const Viewport& viewport,
                  const Job& job, double density = 600.0 / 96);

} // namespace juxta::ui
