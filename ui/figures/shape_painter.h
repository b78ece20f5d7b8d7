#pragma once

#include "core/base/job.h"
#include "ui/figures/drawing.h"
#include "ui/figures/viewport.h"

class QPainter;

namespace juxta::ui {

/// Dense shapes become an image, which in PDF and SVG has `density` pixels to a logical one.
void paintDrawing(QPainter& painter, const Drawing& drawing, const Viewport& viewport,
                  const Job& job, double density = 600.0 / 96);

} // namespace juxta::ui
