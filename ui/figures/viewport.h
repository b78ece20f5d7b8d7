#pragma once

#include "core/project/display.h"

#include <QRectF>

namespace juxta::ui {

/// Maps tissue to logical pixels. Y grows downwards, as in microscope images.
struct Viewport {
    Point centre;
    double scale = 1; ///< Pixels per unit of length
    QSizeF size;
    Orientation orientation;

    [[nodiscard]] QPointF toScreen(Point point) const {
        const Point offset = orientation.turned(point - centre) * scale;
        return {offset.x + size.width() / 2, offset.y + size.height() / 2};
    }
    [[nodiscard]] Point toTissue(QPointF pixel) const {
        return centre + stepOf(pixel - QPointF(size.width(), size.height()) / 2);
    }
    /// On the tissue, of a step on the screen.
    [[nodiscard]] Point stepOf(QPointF pixels) const {
        return orientation.turnedBack({pixels.x(), pixels.y()}) * (1 / scale);
    }
    [[nodiscard]] Box visible() const {
        Box box;
        box.include(toTissue({0, 0}));
        box.include(toTissue({size.width(), size.height()}));
        return box;
    }
    [[nodiscard]] QRectF rectOf(const Box& box) const {
        return QRectF(toScreen(box.low), toScreen(box.high)).normalized();
    }

    /// Fills the view with `box`, but for a strip of pixels on the right.
    void fit(const Box& box, double reserved, double margin = 24) {
        reserved = std::min(reserved, size.width() / 2);
        const Point sides = orientation.sizeOf(box);
        scale = std::min(std::max(size.width() - reserved - margin, 1.0) / sides.x,
                         std::max(size.height() - margin, 1.0) / sides.y);
        centre = box.centre() + stepOf({reserved / 2, 0});
    }

    bool operator==(const Viewport&) const = default;

    /// Keeps the tissue under `anchor` where it is.
    void setScale(double next, QPointF anchor) {
        const Point before = toTissue(anchor);
        scale = next;
        centre = centre + before - toTissue(anchor);
    }
};

} // namespace juxta::ui
