#include "ui/tissue/backdrop.h"

#include "ui/figures/density_raster.h"
#include "ui/figures/shape_painter.h"
#include "ui/state/release.h"

#include <QPainter>

namespace juxta::ui {
namespace {

constexpr std::size_t mostPickedRows = 1'000'000;
constexpr int marginPixels = 96;
constexpr int overviewPixels = 1024;

bool followsViewport(Layer layer) {
    return layer == Layer::Image || layer == Layer::Transcripts || layer == Layer::Contacts;
}

} // namespace

Backdrop::Backdrop() {
    clear();
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, &Backdrop::refine);
    connect(&jobs_, &JobRunner::failed, this, &Backdrop::failed);
}

void Backdrop::clear() {
    jobs_.cancel();
    pause_.stop();
    scene_ = {.drawings = std::vector<std::shared_ptr<const Drawing>>(allLayers().size())};
    detail_ = {};
    overview_ = {};
    Q_EMIT detailChanged();
    Q_EMIT overviewChanged();
}

void Backdrop::invalidate(Layer layer) {
    if (auto& drawing = scene_.drawings[static_cast<int>(layer)]) {
        releaseInBackground(std::move(drawing), this);
    }
    if (static_cast<std::size_t>(layer) < scene_.layers) {
        changed_ = true;
        jobs_.cancel(); // Or it would bring the old drawing back
    }
}

void Backdrop::request(const LayerContext& context, std::size_t layers) {
    changed_ = changed_ || layers != scene_.layers || context.state.layers != scene_.state.layers;
    if (!changed_ && context.viewport == scene_.viewport && context.density == scene_.density) {
        return;
    }
    scene_ = {.state = context.state,
              .theme = context.theme,
              .viewport = context.viewport,
              .density = context.density,
              .pictures = {context.pictures.begin(), context.pictures.end()},
              .layers = layers,
              .drawings = std::move(scene_.drawings)};
    overviewIsStale_ = overviewIsStale_ || changed_;
    jobs_.cancel();
    // A move is let come to rest, so that its frames have the processor to themselves.
    pause_.start(std::exchange(changed_, false) ? 0 : 100);
}

Backdrop::Detail Backdrop::Scene::paint(const Job& job) {
    Detail detail{.covered = viewport.visible(), .legends = std::vector<Drawing>(layers)};
    QImage image((viewport.size * density).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(density);
    image.fill(theme.background);
    QPainter painter(&image);
    for (std::size_t index = 0; index < layers; ++index) {
        const LayerInfo& info = allLayers()[index];
        if (!info.shown(state)) {
            continue;
        }
        const auto drawing = drawings[index]
                                 ? drawings[index]
                                 : std::make_shared<const Drawing>(info.drawn({.state = state,
                                                                               .theme = theme,
                                                                               .viewport = viewport,
                                                                               .density = density,
                                                                               .pictures = pictures,
                                                                               .job = job}));
        drawings[index] = followsViewport(info.layer) ? nullptr : drawing;
        detail.legends[index].legends = drawing->legends;
        paintDrawing(painter, *drawing, viewport, job);
    }
    painter.end();
    image.setDevicePixelRatio(1);
    const Point corner = viewport.toTissue({});
    detail.picture = {.image = std::move(image),
                      .toTissue = {.xAxis = viewport.stepOf({1 / density, 0}),
                                   .yAxis = viewport.stepOf({0, 1 / density}),
                                   .origin = corner}};
    return detail;
}

void Backdrop::refine() {
    Scene scene = scene_;
    scene.viewport.size += QSizeF(2, 2) * marginPixels;
    jobs_.start([this, scene](const Job& job) mutable {
        const auto detail = std::make_shared<Detail>(scene.paint(job));
        if (scene.viewport.scale >= transcriptPickScale &&
            scene.state.layers.contains(Layer::Transcripts)) {
            detail->transcripts = scene.state.dataset->transcripts;
            forTranscriptsIn(*detail->transcripts, detail->covered, job, [&](auto rows) {
                if (detail->rows.size() < mostPickedRows) {
                    detail->rows.insert(detail->rows.end(), rows.begin(), rows.end());
                }
            });
        }
        return [this, detail, drawings = scene.drawings] {
            detail_ = std::move(*detail);
            std::copy_n(drawings.begin(), scene_.layers, scene_.drawings.begin());
            Q_EMIT detailChanged();
            if (overviewIsStale_) {
                paintOverview();
            }
        };
    });
}

void Backdrop::paintOverview() {
    Scene scene = scene_;
    scene.density = 1;
    scene.viewport = {.size = {overviewPixels, overviewPixels}};
    scene.viewport.fit(scene.state.bounds, 0);
    jobs_.start([this, scene](const Job& job) mutable {
        return [this, picture = scene.paint(job).picture] {
            overview_ = picture;
            overviewIsStale_ = false;
            Q_EMIT overviewChanged();
        };
    });
}

} // namespace juxta::ui
