#include "ui/figures/theme.h"

#include "core/charts/colours.h"

#include <QGuiApplication>
#include <QPalette>
#include <algorithm>
#include <cmath>

namespace juxta::ui {
namespace {

Theme withAccent(const ChartTheme& base, Colour accent) {
    return {.background = base.background,
            .text = base.text,
            .muted = base.muted,
            .faint = base.faint,
            .accent = accent};
}

} // namespace

Theme Theme::light() {
    return withAccent(lightTheme, 0x1668b8);
}

Theme Theme::dark() {
    return withAccent(darkTheme, 0x4a9be8);
}

Theme Theme::current() {
    return QGuiApplication::palette().base().color().lightness() < 128 ? dark() : light();
}

QColor categoryColour(std::size_t index) {
    return paletteColour(index);
}

QColor Theme::ramp(double position) const {
    const double start = background.lightness() < 128 ? 0.2 : 0;
    return viridis(std::lerp(start, 1.0, std::clamp(position, 0.0, 1.0)));
}

QColor mix(const QColor& from, const QColor& to, double share) {
    return blend(from.rgb(), to.rgb(), share);
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

} // namespace juxta::ui
