#pragma once

#include "core/base/setting.h"

namespace juxta {

enum class Paper : std::uint8_t { White, Dark, Clear };

struct FigureOptions {
    int widthMm = 183;
    int heightMm = 0; ///< Zero follows the tissue
    int textPoints = 7;
    int dpi = 450;
    Paper paper = Paper::White;
};

Settings settingsOf(FigureOptions& options);

} // namespace juxta
