#pragma once

#include "ui/figures/drawing.h"
#include "ui/figures/theme.h"

class QPainter;

namespace juxta::ui {

constexpr double lineHeight = 16;

/// A legend in columns. Where rows do not fit, the last says how many are missing.
class LegendLayout {
public:
    LegendLayout() = default;
    LegendLayout(Legend legend, double height, double columnWidth, int mostColumns);

    /// The width of a column in which no row is shortened.
    static double widthFor(const Legend& legend);

    [[nodiscard]] QSizeF size() const { return size_; }
    [[nodiscard]] std::string typeAt(QPointF position) const;
    void paint(QPainter& painter, QPointF origin, const Theme& theme) const;

private:
    Legend rows_;
    std::vector<QRectF> boxes_;
    QSizeF size_{0, 0};
};

} // namespace juxta::ui
