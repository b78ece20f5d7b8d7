#pragma once

#include "ui/state/workspace.h"

namespace juxta::ui {

/// The cells that a page's result was made from.
struct ComparedCells {
    std::shared_ptr<const Dataset> dataset;
    std::vector<Colour> typeColours;
    std::weak_ptr<const void> key;

    static ComparedCells of(const Workspace& workspace) {
        return {.dataset = workspace.state().dataset,
                .typeColours = workspace.state().typeColours,
                .key = workspace.cellsKey()};
    }

    /// They may come back into use, unless the key has expired.
    [[nodiscard]] bool inUse(const Workspace& workspace) const {
        return !key.expired() && key.lock() == workspace.cellsKey().lock();
    }

    /// Empty unless they are in use with other types.
    [[nodiscard]] QString whyOutdated(const Workspace& workspace) const {
        const Labels& now = workspace.state().dataset->cells.types;
        const bool outdated =
            inUse(workspace) && dataset != workspace.state().dataset &&
            (now.names != dataset->cells.types.names || now.codes != dataset->cells.types.codes);
        return outdated ? QObject::tr("Out of date: the cell types have changed. Compare again.")
                        : QString();
    }
};

} // namespace juxta::ui
