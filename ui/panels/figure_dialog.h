#pragma once

#include "ui/figures/tissue_figure.h"

class QWidget;

namespace juxta::ui {

/// Previews a figure while `options` are edited, and can copy it. Calls `save` if it is accepted.
void openFigureDialog(QWidget* parent, FigureSubject subject, FigureOptions& options,
                      const std::function<void()>& save);

} // namespace juxta::ui
