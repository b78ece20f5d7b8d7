#pragma once

#include "ui/figures/tissue_figure.h"
#include "ui/plots/chart_figure.h"

class QWidget;

namespace juxta::ui {

/// Previews a figure while `options` are edited, and can copy it. Calls `save` if it is accepted.
void openFigureDialog(QWidget* parent, FigureSubject subject, FigureOptions& options,
                      const std::function<void()>& save);

/// The same for a chart. With `saveNumbers`, a button leads to that instead.
void openChartDialog(QWidget* parent, const ChartMaker& make,
                     const std::function<void(const ChartFigure&)>& save,
                     const std::function<void()>& saveNumbers = {});

} // namespace juxta::ui
