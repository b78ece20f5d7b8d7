#pragma once

#include "core/data/geometry.h"

#include <vector>

namespace juxta {

/// The pixels of row y from `left` up to, but not including, `right`.
struct RowSpan {
    int y = 0;
    int left = 0;
    int right = 0;
};

struct PixelOutline {
    std::vector<Point> ring; ///< Around the largest piece, through pixel corners
    double area = 0;         ///< Of that piece with its holes, before the ring was simplified
    std::size_t pieces = 0;  ///< Pixels that touch at a corner are in one piece
};

/// The spans may come in any order, but must not overlap.
PixelOutline outlineOfPixels(std::vector<RowSpan> spans);

} // namespace juxta
