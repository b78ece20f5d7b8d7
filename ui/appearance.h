#pragma once

#include <Qt>

namespace juxta::ui {

/// Styles the application. Qt::ColorScheme::Unknown follows the system.
void applyAppearance(Qt::ColorScheme scheme);

} // namespace juxta::ui
