#include "ui/figures/theme.h"

#include <QGuiApplication>
#include <QPalette>
#include <algorithm>
#include <array>
#include <cmath>

namespace juxta::ui {

Theme Theme::light() {
    return {.background = 0xffffff,
            .text = 0x1d2430,
            .muted = 0x626c7a,
            .faint = 0xd5dae1,
            .accent = 0x1668b8};
}

Theme Theme::dark() {
    return {.background = 0x14171c,
            .text = 0xe6e9ee,
            .muted = 0x9aa4b2,
            .faint = 0x3a414c,
            .accent = 0x4a9be8};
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
    constexpr std::array<QRgb, 9> stops = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                           0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
    const double start = background.lightness() < 128 ? 0.2 : 0;
    const double at = std::lerp(start, 1.0, std::clamp(position, 0.0, 1.0)) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(at), stops.size() - 2);
    return mix(stops[below], stops[below + 1], at - below);
}

QColor mix(const QColor& from, const QColor& to, double share) {
    const auto channel = [share](int a, int b) {
        return static_cast<int>(std::lround(std::lerp(a, b, share)));
    };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()),
            channel(from.blue(), to.blue())};
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

} // namespace juxta::ui
