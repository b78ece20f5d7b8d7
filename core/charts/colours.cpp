#include "core/charts/colours.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace juxta {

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
