#pragma once

#include "ui/figures/theme.h"
#include "ui/figures/viewport.h"
#include "ui/state/tissue_state.h"

#include <QImage>

class QPainter;

namespace juxta::ui {

/// Shows where in the tissue a close view lies, in its bottom right corner.
class OverviewMap {
public:
    /// The tissue, its orientation or the theme has changed.
    void forget() { picture_ = {}; }
    void paint(QPainter& painter, const TissueState& state, const Viewport& view,
               const Theme& theme);

    /// The place in the tissue that the map shows at this position of the view, if any.
    static std::optional<Point> placeAt(QPointF position, const TissueState& state,
                                        const Viewport& view);

private:
    QImage picture_;
};

} // namespace juxta::ui
