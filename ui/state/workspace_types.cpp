// The part of the workspace that keeps the cells' types.
#include "ui/state/workspace.h"

namespace juxta::ui {

void Workspace::setTypes(const std::shared_ptr<const Dataset>& typed, std::vector<Colour> colours) {
    if (typed != state_.dataset) {
        active_->typesAreOurs = !typed->cells.types.empty();
        if (state_.interactions && state_.interactions->options.useCellTypes &&
            typed->cells.types.codes != state_.dataset->cells.types.codes) {
            active_->interactionSeed = -1;
        }
        state_.selection.group = nullptr;
    }
    state_.dataset = active_->dataset = typed;
    state_.typeColours = active_->typeColours = std::move(colours);
    state_.colourBy = ColourBy::CellType;
    Q_EMIT changed(Change::Types | Change::Colours | Change::Selection);
}

void Workspace::CellSet::inheritTypes(const CellSet& earlier) {
    const Cells& before = earlier.dataset->cells;
    typesAreOurs = earlier.typesAreOurs;
    // A segmentation has taken the types of the cells as opened by itself.
    if (typesAreOurs && earlier.segmentation) {
        const auto typed = std::make_shared<Dataset>(*dataset);
        typed->cells.types = before.types.rowsAt(matchNames(typed->cells.ids, before.ids));
        dataset = typed;
    }
    const std::vector<std::int32_t> known =
        matchNames(dataset->cells.types.names, before.types.names);
    typeColours.resize(known.size());
    for (std::size_t type = 0; type < known.size(); ++type) {
        typeColours[type] =
            known[type] == noLabel ? paletteColour(type) : earlier.typeColours[known[type]];
    }
}

} // namespace juxta::ui
