#include "ui/figures/layers.h"

namespace juxta::ui {

Drawing drawContacts(const LayerContext& context) {
    const std::vector<Point>& positions = context.state.dataset->cells.positions;
    Paths lines{.widthPixels = 2};
    for (const Evidence& lit : context.state.selection.contacts->contacts) {
        lines.add(positions[lit.contact.sender], positions[lit.contact.receiver],
                  context.theme.text.rgb());
    }
    return {.shapes = {std::move(lines)}};
}

} // namespace juxta::ui
