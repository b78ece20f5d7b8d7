#pragma once

#include <QImage>
#include <filesystem>
#include <functional>

namespace juxta::ui {

/// Figures are painted in logical pixels.
struct Page {
    QSize size;
    int pixelsPerInch = 96; ///< Logical ones
    int dpi = 288;          ///< Of a picture
    QColor paper = Qt::white;
};

using PaintPage = std::function<void(QPaintDevice&)>;

/// Throws InputError for a picture too large to hold.
QImage pictureOf(const Page& page, const PaintPage& paint);

/// Writes PNG, TIFF, PDF or SVG, by the file's extension.
void writeFigure(const std::filesystem::path& file, const Page& page, const PaintPage& paint);

inline void writeFigure(const std::filesystem::path& file, QSize size, const PaintPage& paint) {
    writeFigure(file, Page{.size = size}, paint);
}

} // namespace juxta::ui
