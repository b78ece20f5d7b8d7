#include "ui/figures/shape_painter.h"

#include "ui/figures/annotations.h"
#include "ui/figures/density_raster.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterStateGuard>

namespace juxta::ui {
namespace {

class ShapePainter {
public:
    ShapePainter(const Viewport& viewport, const Job& job, double density)
        : viewport_(viewport), job_(&job), density_(density) {}

    template <typename Kind>
    void paint(QPainter& painter, const Kind& shapes) const {
        const Box visible = viewport_.visible().grown(12 / viewport_.scale);
        std::vector<std::size_t> shown;
        for (std::size_t i = 0; i < shapes.colours.size() && shown.size() <= mostSeparateShapes;
             ++i) {
            if (visible.overlaps(boundsOf(shapes, i))) {
                shown.push_back(i);
            }
        }
        job_->throwIfCancelled();
        if (shown.size() > mostSeparateShapes) {
            DensityRaster raster(viewport_.visible(), viewport_.scale, density_);
            if constexpr (std::is_same_v<Kind, Markers>) {
                raster.add(shapes, std::ranges::count_if(shapes.positions,
                                                         std::bind_front(&Box::contains, visible)));
            } else {
                raster.add(shapes);
            }
            paint(painter, raster.picture());
            return;
        }
        painter.setRenderHint(QPainter::Antialiasing);
        for (const std::size_t i : shown) {
            job_->throwIfCancelled();
            paintOne(painter, shapes, i);
        }
    }

    void paint(QPainter& painter, const Picture& picture) const {
        const Affine& map = picture.toTissue;
        const Point across = viewport_.orientation.turned(map.xAxis) * viewport_.scale;
        const Point down = viewport_.orientation.turned(map.yAxis) * viewport_.scale;
        const QPointF corner = viewport_.toScreen(map.origin);
        const QPainterStateGuard guard(&painter);
        painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::LosslessImageRendering);
        painter.setTransform({across.x, across.y, down.x, down.y, corner.x(), corner.y()}, true);
        painter.drawImage(QPointF(), picture.image);
    }

private:
    static Box boundsOf(const Markers& markers, std::size_t i) {
        return {.low = markers.positions[i], .high = markers.positions[i]};
    }

    static Box boundsOf(const Paths& paths, std::size_t i) {
        Box bounds;
        std::ranges::for_each(paths.points[i], [&](Point point) { bounds.include(point); });
        return bounds;
    }

    void paintOne(QPainter& painter, const Markers& markers, std::size_t i) const {
        paintSymbol(painter, markers.symbol, viewport_.toScreen(markers.positions[i]),
                    markers.pixelsAt(viewport_.scale), QColor::fromRgba(markers.colours[i]));
    }

    void paintOne(QPainter& painter, const Paths& paths, std::size_t i) const {
        QPolygonF polygon;
        for (const Point point : paths.points[i]) {
            polygon.append(viewport_.toScreen(point));
        }
        const QColor colour = QColor::fromRgba(paths.colours[i]);
        const bool filled = paths.style == Paths::Style::Filled;
        painter.setPen(
            filled ? QPen(Qt::NoPen)
                   : QPen(colour, paths.widthPixels, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter.setBrush(filled ? QBrush(colour) : QBrush());
        if (paths.style == Paths::Style::Open) {
            painter.drawPolyline(polygon);
        } else {
            painter.drawPolygon(polygon);
        }
    }

    Viewport viewport_;
    const Job* job_;
    double density_;
};

} // namespace

void paintDrawing(QPainter& painter, const Drawing& drawing, const Viewport& viewport,
                  const Job& job, double density) {
    const bool isPicture = painter.paintEngine()->type() == QPaintEngine::Raster;
    const ShapePainter shapePainter(viewport, job,
                                    isPicture ? painter.device()->devicePixelRatio() : density);
    const QPainterStateGuard guard(&painter);
    painter.setOpacity(painter.opacity() * drawing.opacity);
    for (const Shapes& shapes : drawing.shapes) {
        std::visit([&](const auto& kind) { shapePainter.paint(painter, kind); }, shapes);
    }
}

} // namespace juxta::ui
