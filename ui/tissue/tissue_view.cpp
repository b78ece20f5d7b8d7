#include "ui/tissue/tissue_view.h"

#include "ui/figures/annotations.h"
#include "ui/figures/density_raster.h"
#include "ui/figures/saved_view.h"
#include "ui/figures/shape_painter.h"
#include "ui/state/qt_text.h"
#include "ui/tissue/opengl.h"

#include <QComboBox>
#include <QEvent>
#include <QPainter>
#include <QPainterStateGuard>

namespace juxta::ui {
namespace {

constexpr double legibleCellPixels = 12;

/// Too heavy for the canvas.
bool isHeavy(const TissueState& state) {
    constexpr std::size_t mostLiveVertices = 400'000;
    const Dataset& dataset = *state.dataset;
    const std::size_t outlines = dataset.cellOutlines.rings.values.size();
    std::size_t vertices = 0;
    for (const auto& [layer, count] :
         {std::pair{Layer::CellBodies, outlines},
          {Layer::Transcripts, dataset.transcripts->size()},
          {Layer::Nuclei, (state.trial ? *state.trial->whole : dataset).nuclei.rings.values.size()},
          {Layer::CellOutlines, outlines},
          // From the cells, so that the way of drawing does not change with a slider.
          {Layer::Network, 3 * dataset.cells.size()},
          {Layer::Reconstruction, 10 * dataset.cells.size()},
          {Layer::CellCentres, dataset.cells.size()}}) {
        vertices += state.layers.contains(layer) ? count : 0;
    }
    return vertices > mostLiveVertices || dataset.cells.size() > mostSeparateShapes;
}
void paintBackdrop(QPainter& painter, const Backdrop& backdrop, const Viewport& viewport,
                   const Theme& theme) {
    const Backdrop::Detail& detail = backdrop.detail();
    const Box visible = viewport.visible();
    if (!detail.covered.contains(visible.low) || !detail.covered.contains(visible.high)) {
        const QPainterStateGuard guard(&painter);
        const QRect all = QRectF({}, viewport.size).toRect();
        const QRect sharp =
            detail.covered.empty() ? QRect() : (viewport.rectOf(detail.covered) & all).toRect();
        painter.setClipRegion(QRegion(all) - sharp.adjusted(1, 1, -1, -1));
        painter.fillRect(all, theme.background);
        paintDrawing(painter, {.shapes = {backdrop.overview()}}, viewport, {});
    }
    paintDrawing(painter, {.shapes = {detail.picture}}, viewport, {});
}

} // namespace

TissueView::TissueView(Workspace& workspace, std::optional<SavedView> look)
    : workspace_(&workspace), look_(std::move(look)), overlay_(new QWidget(this)),
      imageChooser_(new QComboBox(this)), drawings_(allLayers().size()) {
    setMinimumSize(200, 200);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    overlay_->setAttribute(Qt::WA_TransparentForMouseEvents);
    overlay_->installEventFilter(this);
    if (availableOpenGl() == OpenGl::Hardware) {
        QWidget* widget = canvas_.emplace(this, allLayers().size()).widget();
        widget->lower();
        widget->hide(); // Starting OpenGL takes half a second, which a large tissue is spared
    }

    redrawTimer_.setSingleShot(true);
    connect(&redrawTimer_, &QTimer::timeout, this, &TissueView::redraw);
    for (const auto change : {&Backdrop::detailChanged, &Backdrop::overviewChanged}) {
        connect(&backdrop_, change, &redrawTimer_, qOverload<>(&QTimer::start));
    }
    connect(&backdrop_, &Backdrop::failed, &workspace, &Workspace::failed);
    connect(&workspace, &Workspace::changed, this, &TissueView::onChanged);

    imageChooser_->setObjectName("image-chooser");
    imageChooser_->setAccessibleName(tr("Tissue image"));
    imageChooser_->setToolTip(tr("The image under the tissue"));
    imageChooser_->setCursor(Qt::ArrowCursor);
    imageChooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    imageChooser_->hide();
    connect(imageChooser_, &QComboBox::textActivated, this, [this](const QString& name) {
        Display display = state().display;
        display.image = name.toStdString();
        workspace_->setDisplay(display);
    });
    connect(&imageLoader_, &ImageLoader::failed, &workspace, &Workspace::failed);
    connect(&imageLoader_, &ImageLoader::picturesChanged, this, [this] {
        if (infoOf(Layer::Image).shown(state())) {
            invalidate(Layer::Image);
        }
    });
    if (workspace.hasData()) {
        onChanged(~Changes());
    }
}

void TissueView::invalidate(Layer layer) {
    drawn_.erase(layer);
    backdrop_.invalidate(layer);
    redrawTimer_.start();
}

void TissueView::followImage() {
    const std::vector<TissueImage>& images = state().dataset->images;
    const std::optional<Mosaic> image =
        images.empty() ? std::nullopt : std::optional(shownImage(state()));
    if (const std::string name = image ? image->front().name : "";
        std::exchange(image_, name) != name) {
        imageChooser_->clear();
        for (const Mosaic& parts : mosaicsOf(images)) {
            imageChooser_->addItem(qs(parts.front().name));
        }
        imageChooser_->setCurrentText(qs(name));
        imageChooser_->adjustSize();
        imageLoader_.setImage(image);
    }
}

void TissueView::onChanged(Changes changes) {
    if (look_) {
        own_ = workspace_->state();
        look_->display.orientation = own_->display.orientation;
        applyView(*own_, *look_);
        own_->showing = Showing::Ours;
    }
    const TissueState& state = this->state();
    for (const LayerInfo& info : allLayers()) {
        if (changes.testAnyFlags(info.dependsOn | Change::Display)) {
            invalidate(info.layer);
        }
    }
    if (changes.testAnyFlags(Change::Cells | Change::Comparison)) {
        hovered_ = {};
        imageChooser_->move(12, 12 + Annotations::of(state, {}).cornerHeight());
    }
    if (changes.testFlag(Change::Tissue)) {
        image_.reset();
        backdrop_.clear();
    }
    if (changes.testAnyFlags(Change::Cells | Change::Display)) {
        followImage();
        map_.forget();
    }
    const bool turned = std::exchange(viewport_.orientation, state.display.orientation) !=
                        state.display.orientation;
    if (changes.testFlag(Change::Tissue) || restricted_ != state.restriction.has_value() ||
        (turned && fitted_)) {
        fitTissue();
    } else if (changes == Changes(Change::Selection) && state.selection.edge && !look_) {
        const std::vector<Point>& positions = state.dataset->cells.positions;
        reveal((positions[state.selection.edge->first] + positions[state.selection.edge->second]) *
               0.5);
    }
    restricted_ = state.restriction.has_value();
    redrawTimer_.start();
}

std::size_t TissueView::layersToFlatten() const {
    if (canvas_ && !isHeavy(state())) {
        return 0;
    }
    // One cell is marked at once, but a whole type may be as heavy as the tissue.
    return state().selection.group || state().selection.contacts
               ? allLayers().size()
               : static_cast<std::size_t>(Layer::Regions);
}

void TissueView::redraw() {
    const TissueState& state = this->state();
    if (!workspace_->hasData()) {
        return;
    }
    LayerContext context{.state = state,
                         .theme = Theme::current(),
                         .viewport = viewport_,
                         .pictures = imageLoader_.pictures()};
    if (std::exchange(drawnScale_, viewport_.scale) != viewport_.scale) {
        drawn_.erase(Layer::Contacts);
    }
    const bool showsImage = infoOf(Layer::Image).shown(state);
    imageChooser_->setVisible(showsImage && imageChooser_->count() > 1 && !look_);
    if (showsImage) {
        imageLoader_.request(viewport_, devicePixelRatioF(), {context.theme, state.display});
    }
    const std::size_t flattened = layersToFlatten();
    if ((std::exchange(flattened_, flattened) > 0) != (flattened > 0)) {
        backdrop_.clear();
        drawn_.clear();
    }
    overlay_->setAttribute(Qt::WA_OpaquePaintEvent, flattened > 0);
    if (canvas_) {
        canvas_->widget()->setVisible(flattened == 0);
    }
    const auto handOver = [&](std::size_t layer, std::span<const Shapes> shapes, double opacity) {
        if (canvas_) {
            canvas_->setLayer(layer, shapes, state.bounds.centre(), opacity);
        }
    };
    for (const LayerInfo& info : allLayers()) {
        const auto index = static_cast<std::size_t>(info.layer);
        if (index < flattened || !info.shown(state)) {
            drawn_.erase(info.layer);
            handOver(index, {}, 1);
            drawings_[index] = {};
        } else if (drawn_.insert(info.layer).second) {
            Drawing& drawing = drawings_[index] = info.drawn(context);
            handOver(index,
                     flattened == 0 ? std::exchange(drawing.shapes, {}) : std::vector<Shapes>(),
                     drawing.opacity);
        }
    }
    if (flattened > 0) {
        context.density = devicePixelRatioF();
        backdrop_.request(context, flattened);
        const Backdrop::Detail& detail = backdrop_.detail();
        std::copy_n(detail.legends.begin(), std::min(flattened, detail.legends.size()),
                    drawings_.begin());
    } else if (canvas_) {
        canvas_->render(viewport_, state.bounds.centre(), context.theme.background);
    }
    overlay_->update();
}

Legend TissueView::legend() const {
    const bool waits = flattened_ > 0 && backdrop_.detail().covered.empty();
    return waits ? Legend{LegendRow::note(tr("Drawing…"))} : combinedLegend(drawings_);
}

void TissueView::paintOverlay() {
    const TissueState& state = this->state();
    const Theme theme = Theme::current();
    QPainter painter(overlay_);
    if (flattened_ > 0) {
        paintBackdrop(painter, backdrop_, viewport_, theme);
        for (const Drawing& drawing : drawings_) {
            paintDrawing(painter, drawing, viewport_, {});
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (hovered_.transcript) {
        paintSymbol(painter, Symbol::Ring,
                    viewport_.toScreen(state.dataset->transcripts->position(*hovered_.transcript)),
                    12, theme.text);
    } else if (const auto edge = hovered_.edge) {
        painter.setPen(QPen(theme.text, 2.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(viewport_.toScreen(state.dataset->cells.positions[edge->first]),
                         viewport_.toScreen(state.dataset->cells.positions[edge->second]));
    } else if (hovered_.cell) {
        paintSymbol(painter, Symbol::Ring,
                    viewport_.toScreen(state.dataset->cells.positions[*hovered_.cell]),
                    std::clamp(state.cellDiameter * viewport_.scale, 5.0, 14.0) + 8, theme.text);
    }
    map_.paint(painter, state, viewport_, theme);
    paintAnnotations(painter, Annotations::of(state, legend()), viewport_, theme);
}

void TissueView::moved() {
    fitted_ = false;
    wanted_.reset();
    redrawTimer_.start();
    Q_EMIT cameraMoved(viewport_);
}

void TissueView::follow(const Viewport& other) {
    viewport_.centre = other.centre;
    viewport_.scale = other.scale;
    fitted_ = false;
    redrawTimer_.start();
}

void TissueView::showBox(const Box& box) {
    viewport_.fit(box, 0, 0);
    moved();
    wanted_ = box;
}

void TissueView::fitTissue() {
    viewport_.size = size();
    if (workspace_->hasData()) {
        const TissueState& state = this->state();
        viewport_.fit(state.restriction
                          ? boundsOf(state.restriction->surface).grown(state.cellDiameter)
                          : state.bounds,
                      legendWidth);
        moved();
    }
    fitted_ = true;
}

void TissueView::zoomAt(double factor, QPointF anchor) {
    const TissueState& state = this->state();
    const double farthest = 100 / std::max(state.bounds.size().x, state.bounds.size().y);
    const double closest = std::max(farthest, 1000 / state.cellDiameter);
    viewport_.setScale(std::clamp(viewport_.scale * factor, farthest, closest), anchor);
    moved();
}

void TissueView::zoomBy(double factor) {
    zoomAt(factor, rect().center());
}

void TissueView::reveal(Point point) {
    const double legible = legibleCellPixels / state().cellDiameter;
    if (viewport_.scale < legible ||
        !QRectF(rect()).adjusted(20, 20, -legendWidth, -20).contains(viewport_.toScreen(point))) {
        viewport_.scale = std::max(viewport_.scale, legible);
        viewport_.centre = point + viewport_.stepOf({legendWidth / 2, 0});
        moved();
    }
}

bool TissueView::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::DevicePixelRatioChange) {
        for (const LayerInfo& info : allLayers()) {
            invalidate(info.layer);
        }
        map_.forget();
    } else if (event->type() == QEvent::Leave) {
        hovered_ = {};
        overlay_->update();
        Q_EMIT hovered({});
    }
    return QWidget::event(event);
}

bool TissueView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Paint) {
        paintOverlay();
    }
    return false;
}

void TissueView::resizeEvent(QResizeEvent* /*event*/) {
    if (canvas_) {
        canvas_->widget()->setGeometry(rect());
    }
    overlay_->setGeometry(rect());
    viewport_.size = size();
    if (look_) {
        redrawTimer_.start();
    } else if (fitted_) {
        fitTissue();
    } else if (wanted_) {
        showBox(Box(*wanted_));
    } else {
        moved();
    }
}

} // namespace juxta::ui
