#include "ui/tissue/overview_map.h"

#include <QPainter>

namespace juxta::ui {
namespace {

constexpr double longestSide = 120;
constexpr double margin = 8;

struct Placement {
    QRectF frame;
    Viewport viewport;
};

/// None while most of the tissue is in view, or the view is too small to spare the room.
std::optional<Placement> placementOf(const TissueState& state, const Viewport& view) {
    const Point sides = view.orientation.sizeOf(state.bounds);
    if ((sides.x * view.scale < 2 * view.size.width() &&
         sides.y * view.scale < 2 * view.size.height()) ||
        view.size.height() < 3 * longestSide) {
        return std::nullopt;
    }
    const QSizeF size = QSizeF(sides.x, sides.y)
                            .scaled(longestSide, longestSide, Qt::KeepAspectRatio)
                            .expandedTo({24, 24})
                            .toSize();
    Placement placement{.frame = {QPointF(view.size.width() - size.width() - margin,
                                          view.size.height() - size.height() - margin),
                                  size},
                        .viewport = {.size = size, .orientation = view.orientation}};
    placement.viewport.fit(state.bounds, 0, margin);
    return placement;
}

/// It only has to give the tissue's shape, so an even share of a large one will do.
QImage shapeOf(const Dataset& dataset, const Viewport& viewport, const Theme& theme) {
    constexpr std::size_t enough = 40'000;
    QImage image(viewport.size.toSize(), QImage::Format_RGB32);
    image.fill(theme.background);
    const bool byCells = dataset.cells.size() > 0;
    const std::size_t count = byCells ? dataset.cells.size() : dataset.transcripts->size();
    const QRgb colour = mix(theme.background, theme.muted, 0.55).rgb();
    for (std::size_t i = 0; i < count; i += count / enough + 1) {
        const QPoint pixel =
            viewport
                .toScreen(byCells ? dataset.cells.positions[i] : dataset.transcripts->position(i))
                .toPoint();
        if (image.valid(pixel)) {
            image.setPixel(pixel, colour);
        }
    }
    return image;
}

} // namespace

void OverviewMap::paint(QPainter& painter, const TissueState& state, const Viewport& view,
                        const Theme& theme) {
    const auto placement = placementOf(state, view);
    if (!placement) {
        return;
    }
    const auto& [frame, viewport] = *placement;
    if (picture_.isNull()) {
        picture_ = shapeOf(*(state.trial ? state.trial->whole : state.dataset), viewport, theme);
    }
    painter.save();
    painter.drawImage(frame, picture_);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(theme.faint);
    painter.drawRect(frame.adjusted(-0.5, -0.5, 0.5, 0.5));
    painter.setClipRect(frame);
    painter.setPen(QPen(theme.accent, 1.5));
    painter.drawRect(
        viewport.rectOf(view.visible()).translated(frame.topLeft()).adjusted(-1, -1, 1, 1));
    painter.restore();
}

std::optional<Point> OverviewMap::placeAt(QPointF position, const TissueState& state,
                                          const Viewport& view) {
    const auto placement = placementOf(state, view);
    return placement && placement->frame.contains(position)
               ? std::optional(placement->viewport.toTissue(position - placement->frame.topLeft()))
               : std::nullopt;
}

} // namespace juxta::ui
