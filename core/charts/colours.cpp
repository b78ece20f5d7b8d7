#include "core/charts/colours.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace juxta {

Colour paletteColour(std::size_t index) {
    // From the palettes of Okabe and Ito and of Paul Tol. Green comes late, since it marks
    // neighbours.
    constexpr std::array<Colour, 18> colours = {
        0x0072b2, 0xe69f00, 0x6a51b5, 0xd99bbd, 0x56b4e9, 0xd55e00, 0xd9cb35, 0x009e73, 0x882255,
        0x44bb99, 0x999933, 0xee8866, 0x117733, 0xaa4499, 0x99ddff, 0x997700, 0xffaabb, 0x6699cc};
    // Further rounds are darker and lighter in turn.
    const std::size_t round = index / colours.size();
    constexpr double goldenRatio = 0.618034;
    const std::size_t depth = (round + 1) / 2;
    return blend(colours[index % colours.size()], round % 2 == 1 ? 0x202020 : 0xf0f0f0,
                 0.7 * std::fmod(depth * goldenRatio, 1));
}

std::vector<Colour> paletteColours(std::size_t count) {
    std::vector<Colour> colours(count);
    for (std::size_t index = 0; index < count; ++index) {
        colours[index] = paletteColour(index);
    }
    return colours;
}

Colour viridis(double position) {
    constexpr std::array<Colour, 9> stops = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                             0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
    const double at = std::clamp(position, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(at), stops.size() - 2);
    return blend(stops[below], stops[below + 1], at - below);
}

Colour blend(Colour from, Colour to, double share) {
    Colour result = 0;
    for (const int shift : {0, 8, 16}) {
        const double channel = std::lerp((from >> shift) & 0xff, (to >> shift) & 0xff, share);
        result |= static_cast<Colour>(std::lround(channel)) << shift;
    }
    return result;
}

} // namespace juxta
