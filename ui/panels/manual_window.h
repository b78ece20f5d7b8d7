#pragma once

#include <QWidget>

namespace juxta::ui {

/// Opens a page of the manual, which is built into the program, such as "window.md#regions".
void showManual(QWidget* window, const QString& page);

} // namespace juxta::ui
