#pragma once

#include <QSize>
#include <filesystem>
#include <functional>

class QPaintDevice;

namespace juxta::ui {

/// Writes PNG (at 288 dpi), PDF or SVG, by the file's extension. `paint` works in logical pixels,
/// of 96 to the inch.
void writeFigure(const std::filesystem::path& file, QSize size,
                 const std::function<void(QPaintDevice&)>& paint);

} // namespace juxta::ui
