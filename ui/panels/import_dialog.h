#pragma once

#include "ui/state/workspace.h"

class QWidget;

namespace juxta::ui {

/// Shows the question, a preview and the import settings, and opens the data again with them.
void showImportDialog(QWidget* parent, Workspace& workspace, const ImportRequest& request);

} // namespace juxta::ui
