#pragma once

#include <QColor>

namespace juxta::ui {

/// The colours of the tissue view, the plots and the exported figures.
struct Theme {
    QColor background;
    QColor text;
    QColor muted;
    QColor faint;
    QColor accent;

    /// Viridis, for `position` from 0 to 1, less the end that a dark background would swallow.
    [[nodiscard]] QColor ramp(double position) const;

    static Theme light();
    static Theme dark();
    /// Follows the application's palette.
    static Theme current();
};

QColor categoryColour(std::size_t index);

QColor mix(const QColor& from, const QColor& to, double share);
QColor withAlpha(QColor colour, double alpha);

} // namespace juxta::ui
