#include "ui/figures/tissue_figure.h"

#include "ui/state/qt_text.h"

#include "ui/figures/annotations.h"
#include "ui/figures/figure_file.h"
#include "ui/figures/image_pictures.h"
#include "ui/figures/layers.h"

#include <QPaintEngine>
#include <QPainter>

namespace juxta::ui {
namespace {

/// Illustration programs stall on more, so a denser layer is embedded as an image.
constexpr std::size_t mostVectorShapes = 50'000;
constexpr double embeddedScale = 600.0 / 96;
constexpr double imageDensity = 3;
constexpr int captionHeight = 40;

class ShapePainter {
public:
    ShapePainter(const Viewport& viewport, const Job& job) : viewport_(viewport), job_(&job) {}

    template <typename Kind>
    void paint(QPainter& painter, const Kind& shapes) const {
        std::vector<std::size_t> shown;
        for (std::size_t i = 0; i < shapes.colours.size(); ++i) {
            if (viewport_.visible().grown(12 / viewport_.scale).overlaps(boundsOf(shapes, i))) {
                shown.push_back(i);
            }
        }
        const auto paintAll = [&](QPainter& target) {
            target.setRenderHint(QPainter::Antialiasing);
            for (const std::size_t i : shown) {
                job_->throwIfCancelled();
                paintOne(target, shapes, i);
            }
        };
        if (shown.size() <= mostVectorShapes ||
            painter.paintEngine()->type() == QPaintEngine::Raster) {
            paintAll(painter);
            return;
        }
        QImage image((viewport_.size * embeddedScale).toSize(),
                     QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        {
            QPainter raster(&image);
            raster.scale(embeddedScale, embeddedScale);
            paintAll(raster);
        }
        painter.setRenderHint(QPainter::LosslessImageRendering);
        painter.drawImage(QRectF({}, viewport_.size), image);
    }

    void paint(QPainter& painter, const Picture& picture) const {
        const Affine& map = picture.toTissue;
        const Point across = map.xAxis * viewport_.scale;
        const Point down = map.yAxis * viewport_.scale;
        const QPointF corner = viewport_.toScreen(map.origin);
        painter.save();
        painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::LosslessImageRendering);
        painter.setTransform({across.x, across.y, down.x, down.y, corner.x(), corner.y()}, true);
        painter.drawImage(QPointF(), picture.image);
        painter.restore();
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
};

} // namespace

void paintDrawing(QPainter& painter, const Drawing& drawing, const Viewport& viewport,
                  const Job& job) {
    const ShapePainter shapePainter(viewport, job);
    for (const Shapes& shapes : drawing.shapes) {
        std::visit([&](const auto& kind) { shapePainter.paint(painter, kind); }, shapes);
    }
}

void writeTissueFigure(const std::filesystem::path& file, const TissueState& state,
                       const Viewport& viewport, const Job& job, std::size_t image) {
    const Theme theme = Theme::light();
    std::vector<Picture> pictures;
    if (allLayers()[static_cast<int>(Layer::Image)].shown(state)) {
        ImagePictures source(mosaicsOf(state.dataset->images)[image], job);
        const auto detail = source.detail(viewport, imageDensity, theme, job);
        pictures.push_back(detail ? *detail : source.overview(theme));
    }
    std::vector<Drawing> drawings;
    for (const LayerInfo& info : allLayers()) {
        if (info.shown(state)) {
            job.throwIfCancelled();
            drawings.push_back(info.draw({.state = state,
                                          .theme = theme,
                                          .visible = viewport.visible().grown(12 / viewport.scale),
                                          .scale = viewport.scale,
                                          .image = image,
                                          .pictures = pictures}));
        }
    }
    const bool captioned = state.interactions && state.layers.contains(Layer::Reconstruction);
    const QRect view({}, viewport.size.toSize());
    const QRect page = view.adjusted(0, 0, 0, captioned ? captionHeight : 0);
    writeFigure(file, page.size(), [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.fillRect(page, theme.background);
        painter.setClipRect(view);
        for (const Drawing& drawing : drawings) {
            paintDrawing(painter, drawing, viewport, job);
        }
        painter.setClipping(false);
        paintAnnotations(painter, Annotations::of(state, combinedLegend(drawings)), viewport,
                         theme);
        if (captioned) {
            painter.setFont(figureFont());
            painter.setPen(theme.muted);
            painter.drawText(page.adjusted(16, view.height(), -16, 0),
                             Qt::AlignVCenter | Qt::TextWordWrap,
                             qs(scoreMeaning(state.interactions->options)));
        }
    });
}

} // namespace juxta::ui
