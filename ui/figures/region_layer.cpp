#include "ui/figures/layers.h"

#include <ranges>

namespace juxta::ui {

Drawing drawRegions(const LayerContext& context) {
    // A margin in the background's colour shows the line on any image and among any cells.
    Paths margins{.style = Paths::Style::Closed, .widthPixels = 4};
    Paths outlines{.style = Paths::Style::Closed, .widthPixels = 2};
    for (const Region& region : context.state.regions) {
        for (const auto& ring : region.surface | std::views::join) {
            margins.add(ring, context.theme.background.rgb());
            outlines.add(ring, context.theme.text.rgb());
        }
    }
    return {.shapes = {std::move(margins), std::move(outlines)}};
}

} // namespace juxta::ui
