#include "ui/figures/theme.h"

#include "core/charts/colours.h"

#include <QGuiApplication>
#include <QPalette>
#include <algorithm>
#include <array>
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
    // From the palettes of Okabe and Ito and of Paul Tol. Green comes late, since it marks
    // neighbours.
    constexpr std::array<QRgb, 18> colours = {
        0x0072b2, 0xe69f00, 0x6a51b5, 0xd99bbd, 0x56b4e9, 0xd55e00, 0xd9cb35, 0x009e73, 0x882255,
        0x44bb99, 0x999933, 0xee8866, 0x117733, 0xaa4499, 0x99ddff, 0x997700, 0xffaabb, 0x6699cc};
    if (index < colours.size()) {
        return colours[index];
    }
    constexpr double goldenRatio = 0.618034;
    return QColor::fromHslF(static_cast<float>(std::fmod(index * goldenRatio, 1)), 0.55F,
                            0.4F + 0.12F * (index % 3));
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
