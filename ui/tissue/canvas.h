#pragma once

#include "ui/figures/drawing.h"
#include "ui/figures/viewport.h"

#include <memory>

class QWidget;

namespace juxta::ui {

/// Draws stacked layers of shapes with VTK. It takes no input.
class Canvas {
public:
    /// Must be called before the QApplication is made.
    static void prepareOpenGl();

    Canvas(QWidget* parent, std::size_t layerCount);
    ~Canvas();

    [[nodiscard]] QWidget* widget() const;

    /// Coordinates are stored relative to `origin`, which keeps single precision exact enough.
    void setLayer(std::size_t layer, std::span<const Shapes> shapes, Point origin,
                  double opacity = 1);
    void render(const Viewport& viewport, Point origin, const QColor& background);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace juxta::ui
