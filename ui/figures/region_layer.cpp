#include "ui/figures/layers.h"

namespace juxta::ui {

Drawing drawRegions(const LayerContext& context) {
    Paths outlines{.style = Paths::Style::Closed, .widthPixels = 2};
    for (const Region& region : context.state.regions) {
        outlines.add(region.outline, context.theme.text.rgb());
    }
    return {.shapes = {std::move(outlines)}};
}

} // namespace juxta::ui
