#pragma once

#include "ui/figures/drawing.h"
#include "ui/figures/theme.h"
#include "ui/figures/viewport.h"
#include "ui/state/tissue_state.h"

#include <QFont>

class QPainter;

namespace juxta::ui {

/// What is painted over the tissue, on the screen and in exports alike.
struct Annotations {
    Legend legend;
    QString unit; ///< Empty for no scale bar
    bool simulated = false;
    QStringList badges; ///< Which cells these are, where that could be mistaken
    std::vector<std::pair<Point, QString>> places; ///< Names, each above its point

    static Annotations of(const TissueState& state, Legend legend);
    /// What the labels in the top left corner cover.
    [[nodiscard]] int cornerHeight() const;
};

/// The strip on the right that a legend of one column covers.
constexpr double legendWidth = 190;

/// A round length, of 1, 2 or 5 times a power of ten, that spans at most 120 pixels and a third of
/// the view.
double scaleBarLength(const Viewport& viewport);

/// The type whose row lies there in a view of this size, or else empty.
std::string typeInLegendAt(const Legend& legend, QSizeF size, QPointF position);

void paintAnnotations(QPainter& painter, const Annotations& annotations, const Viewport& viewport,
                      const Theme& theme);
void paintSymbol(QPainter& painter, Symbol symbol, QPointF centre, double diameter,
                 const QColor& colour);
QFont figureFont(bool bold = false);

} // namespace juxta::ui
