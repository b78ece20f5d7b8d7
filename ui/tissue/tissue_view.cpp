#include "ui/tissue/tissue_view.h"

#include "ui/figures/annotations.h"
#include "ui/figures/saved_view.h"
#include "ui/figures/shape_painter.h"
#include "ui/state/qt_text.h"

#include <QApplication>
#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterStateGuard>

namespace juxta::ui {
namespace {

constexpr double pickPixels = 10;
constexpr double transcriptPickPixels = 5;
constexpr double edgePickPixels = 3;
/// Of a shorter edge, too little lies outside its cells to aim at.
constexpr double shortestPickedEdgePixels = 3 * pickPixels;
constexpr double legibleCellPixels = 12;

/// On software OpenGL, moving a picture this way takes a fifth of the time that the canvas does.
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
    : workspace_(&workspace), look_(std::move(look)), canvas_(this, allLayers().size()),
      overlay_(new QWidget(this)), imageChooser_(new QComboBox(this)),
      drawings_(allLayers().size()) {
    setMinimumSize(200, 200);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    overlay_->setAttribute(Qt::WA_TransparentForMouseEvents);
    overlay_->installEventFilter(this);
    canvas_.widget()->hide(); // Starting OpenGL takes half a second, which a large tissue is spared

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
    const std::size_t flattened = Backdrop::layersOf(state);
    if ((std::exchange(flattened_, flattened) > 0) != (flattened > 0)) {
        backdrop_.clear();
        drawn_.clear();
    }
    canvas_.widget()->setVisible(flattened == 0);
    for (const LayerInfo& info : allLayers()) {
        const auto index = static_cast<std::size_t>(info.layer);
        if (index < flattened || !info.shown(state)) {
            drawn_.erase(info.layer);
            canvas_.setLayer(index, {}, {});
            drawings_[index] = {};
        } else if (drawn_.insert(info.layer).second) {
            Drawing& drawing = drawings_[index] = info.drawn(context);
            canvas_.setLayer(
                index, flattened == 0 ? std::exchange(drawing.shapes, {}) : std::vector<Shapes>(),
                state.bounds.centre(), drawing.opacity);
        }
    }
    if (flattened > 0) {
        context.density = devicePixelRatioF();
        backdrop_.request(context, flattened);
        const Backdrop::Detail& detail = backdrop_.detail();
        std::copy_n(detail.legends.begin(), std::min(flattened, detail.legends.size()),
                    drawings_.begin());
    } else {
        canvas_.render(viewport_, state.bounds.centre(), context.theme.background);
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

std::optional<std::uint32_t> TissueView::cellAt(QPointF position) const {
    if (state().showing == Showing::Other) {
        return std::nullopt;
    }
    return workspace_->cellNear(viewport_.toTissue(position),
                                std::max(pickPixels / viewport_.scale, 1.3 * state().cellDiameter));
}

std::optional<std::uint32_t> TissueView::transcriptAt(QPointF position) const {
    const TissueState& state = this->state();
    if (viewport_.scale < transcriptPickScale || !state.layers.contains(Layer::Transcripts)) {
        return std::nullopt;
    }
    const Transcripts& transcripts = *state.dataset->transcripts;
    const Point point = viewport_.toTissue(position);
    std::optional<std::uint32_t> nearest;
    double reach = transcriptPickPixels / viewport_.scale;
    const auto search = [&](std::span<const std::uint32_t> rows) {
        for (const std::uint32_t row : rows) {
            const double squared = squaredDistance(point, transcripts.position(row));
            if (squared <= reach * reach &&
                (state.showing != Showing::Moved || state.moveOf(row) != Move::Stayed)) {
                reach = std::sqrt(squared);
                nearest = row;
            }
        }
    };
    if (flattened_ == 0) {
        forTranscriptsIn(transcripts, Box{.low = point, .high = point}.grown(reach), {}, search);
    } else if (backdrop_.detail().transcripts == state.dataset->transcripts) {
        search(backdrop_.detail().rows);
    }
    return nearest;
}

std::optional<Edge> TissueView::edgeAt(QPointF position) const {
    const TissueState& state = this->state();
    const Point point = viewport_.toTissue(position);
    if (!infoOf(Layer::Reconstruction).shown(state) ||
        workspace_->cellNear(point, pickPixels / viewport_.scale)) {
        return std::nullopt;
    }
    const auto edge = workspace_->edgeNear(point, edgePickPixels / viewport_.scale);
    return edge && edgeLength(state.dataset->cells, *edge) * viewport_.scale >=
                       shortestPickedEdgePixels
               ? edge
               : std::nullopt;
}

Selection TissueView::pickAt(QPointF position) const {
    if (const auto transcript = transcriptAt(position)) {
        return {.transcript = transcript};
    }
    if (const auto edge = edgeAt(position)) {
        const auto cell = state().selection.cell;
        return {.cell = cell == edge->first || cell == edge->second ? cell : std::nullopt,
                .edge = edge};
    }
    return {.cell = cellAt(position)};
}

void TissueView::hover(QPointF position) {
    const Dataset& dataset = *state().dataset;
    const Point point = viewport_.toTissue(position);
    QString text = QStringLiteral("x %1   y %2 %3")
                       .arg(rounded(point.x), rounded(point.y), qs(dataset.lengthUnit()));
    const bool onLegend = !look_ && !typeInLegendAt(legend(), size(), position).empty();
    const Selection picked = onLegend ? Selection() : pickAt(position);
    if (onLegend) {
        text = tr("Click to hide or show this type, and Shift+click to see it alone.");
    } else if (picked.transcript) {
        text += tr("     %1 transcript").arg(qs(dataset.transcripts->genes[*picked.transcript]));
    } else if (const auto edge = picked.edge) {
        text += tr("     Edge between cells %1 and %2")
                    .arg(qs(dataset.cells.ids[edge->first]), qs(dataset.cells.ids[edge->second]));
    } else if (const auto cell = picked.cell) {
        text += tr("     Cell %1   %2")
                    .arg(qs(dataset.cells.ids[*cell]), qs(dataset.cells.types[*cell]));
    }
    setCursor(onLegend || picked != Selection() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (picked != hovered_) {
        hovered_ = picked;
        overlay_->update();
    }
    Q_EMIT hovered(text);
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
    canvas_.widget()->setGeometry(rect());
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

void TissueView::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = event->position();
    dragging_ = false;
}

void TissueView::mouseMoveEvent(QMouseEvent* event) {
    if (!pressedAt_) {
        hover(event->position());
        return;
    }
    dragging_ = dragging_ || (event->position() - *pressedAt_).manhattanLength() >=
                                 QApplication::startDragDistance();
    if (dragging_) {
        viewport_.centre = viewport_.centre + viewport_.toTissue(*pressedAt_) -
                           viewport_.toTissue(event->position());
        pressedAt_ = event->position();
        setCursor(Qt::ClosedHandCursor);
        moved();
    }
}

bool TissueView::clickAnnotations(const QMouseEvent& event) {
    if (const std::string type = look_ ? "" : typeInLegendAt(legend(), size(), event.position());
        !type.empty()) {
        Display display = state().display;
        const std::vector<std::string>& names = state().dataset->cells.types.names;
        std::set others(names.begin(), names.end());
        others.erase(type);
        if (event.modifiers().testFlag(Qt::ShiftModifier)) {
            display.hiddenTypes = display.hiddenTypes == others ? std::set<std::string>() : others;
        } else if (display.hiddenTypes.erase(type) == 0) {
            display.hiddenTypes.insert(type);
        }
        workspace_->setDisplay(display);
        return true;
    }
    const auto place = OverviewMap::placeAt(event.position(), state(), viewport_);
    if (place) {
        viewport_.centre = *place;
        moved();
    }
    return place.has_value();
}

void TissueView::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, QPointF> ways = {{Qt::Key_Left, {-1, 0}},
                                                {Qt::Key_Right, {1, 0}},
                                                {Qt::Key_Up, {0, -1}},
                                                {Qt::Key_Down, {0, 1}}};
    const int key = event->key();
    if (const auto way = ways.find(key); way != ways.end()) {
        viewport_.centre =
            viewport_.centre +
            viewport_.stepOf(way->second *
                             (event->modifiers().testFlag(Qt::ShiftModifier) ? 300 : 60));
        moved();
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomBy(key == Qt::Key_Minus ? 0.8 : 1.25);
    } else if (key == Qt::Key_Home) {
        fitTissue();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void TissueView::mouseReleaseEvent(QMouseEvent* event) {
    if (pressedAt_ && !dragging_ && event->button() == Qt::LeftButton &&
        !clickAnnotations(*event)) {
        workspace_->select(pickAt(event->position()));
        // In the same frame as the inspector, rather than the next.
        redrawTimer_.stop();
        redraw();
    }
    pressedAt_.reset();
    unsetCursor();
}

void TissueView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto cell = cellAt(event->position())) {
        reveal(state().dataset->cells.positions[*cell]);
    }
}

void TissueView::wheelEvent(QWheelEvent* event) {
    zoomAt(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

} // namespace juxta::ui
