#pragma once

#include "core/charts/plot.h"
#include "core/experiments/summary.h"

/// What the three figures share. Each draws its panels from `top`, and returns where they end.
namespace juxta {

inline constexpr double figureMargin = 16;

double drawShares(Chart& chart, double top, const Sweep& sweep, bool published);
double drawNoise(Chart& chart, double top, const Sweep& sweep, bool published);
double drawAblation(Chart& chart, double top, const Sweep& sweep);

void drawPanelTitle(Chart& chart, Point at, char letter, const std::string& title);

/// Of one of our variants, the same in every figure.
Style styleOf(const Variant& variant, const ChartTheme& theme);

/// "Held-out AP" or "Near AP", with a warning if the model saw positions.
std::string scoreName(const Sweep& sweep, double Assessment::* field);

} // namespace juxta
