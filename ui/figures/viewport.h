#pragma once

#include "core/data/geometry.h"

#include <QPointF>
#include <QSizeF>

namespace juxta::ui {

/// Maps tissue to logical pixels. Y grows downwards, as in microscope images.
struct Viewport {
    Point centre;
    double scale = 1; ///< Pixels per unit of length
    QSizeF size;

    [[nodiscard]] QPointF toScreen(Point point) const {
        const Point offset = (point - centre) * scale;
        return {offset.x + size.width() / 2, offset.y + size.height() / 2};
    }
    [[nodiscard]] Point toTissue(QPointF pixel) const {
        return centre +
               Point{pixel.x() - size.width() / 2, pixel.y() - size.height() / 2} * (1 / scale);
    }
    [[nodiscard]] Box visible() const {
        return {.low = toTissue({0, 0}), .high = toTissue({size.width(), size.height()})};
    }

    /// Fills the view with `box`, but for a strip of pixels on the right.
    void fit(const Box& box, double reserved) {
        constexpr double margin = 24;
        reserved = std::min(reserved, size.width() / 2);
        scale = std::min(std::max(size.width() - reserved - margin, 1.0) / box.size().x,
                         std::max(size.height() - margin, 1.0) / box.size().y);
        centre = box.centre() + Point{reserved / 2 / scale, 0};
    }

    /// Keeps the tissue under `anchor` where it is.
    void setScale(double next, QPointF anchor) {
        const Point before = toTissue(anchor);
        scale = next;
        centre = centre + before - toTissue(anchor);
    }
};

} // namespace juxta::ui
