#pragma once

#include <cstdint>
#include <vector>

namespace juxta {

using Colour = std::uint32_t; ///< 0xRRGGBB

struct ChartTheme {
    Colour background = 0;
    Colour text = 0;
    Colour muted = 0;
    Colour faint = 0;
};

inline constexpr ChartTheme lightTheme{
    .background = 0xffffff, .text = 0x1d2430, .muted = 0x626c7a, .faint = 0xd5dae1};
inline constexpr ChartTheme darkTheme{
    .background = 0x14171c, .text = 0xe6e9ee, .muted = 0x9aa4b2, .faint = 0x3a414c};

/// Told apart with any common colour-vision deficiency for the first eight, and mostly beyond.
Colour paletteColour(std::size_t index);
std::vector<Colour> paletteColours(std::size_t count);

/// For `position` from 0 to 1.
Colour viridis(double position);

Colour blend(Colour from, Colour to, double share);

} // namespace juxta
