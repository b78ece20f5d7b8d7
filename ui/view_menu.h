#pragma once

#include "ui/tissue/tissue_view.h"

class QMenu;

namespace juxta::ui {

/// Turning, flipping, a second view and bookmarks. Returns a widget that holds `view`, and beside
/// it the second one while that is asked for.
QWidget* addViewEntries(QMenu& menu, Workspace& workspace, TissueView& view);

} // namespace juxta::ui
