#pragma once

#include "ui/state/workspace.h"

class QWidget;

namespace juxta::ui {

/// Each layer's switch and opacity, and the settings of colours and of the image.
QWidget* layerList(Workspace& workspace);

} // namespace juxta::ui
