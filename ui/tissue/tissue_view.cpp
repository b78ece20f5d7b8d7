#include "ui/tissue/tissue_view.h"

#include "ui/figures/annotations.h"
#include "ui/figures/layers.h"
#include "ui/state/qt_text.h"

#include <QApplication>
#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>

namespace juxta::ui {
namespace {

constexpr double pickPixels = 10;
constexpr double transcriptPickPixels = 5;
/// From here on, a click can mean one transcript.
constexpr double transcriptPickScale = 3;
constexpr double edgePickPixels = 3;
/// Of a shorter edge, too little lies outside its cells to aim at.
constexpr double shortestPickedEdgePixels = 3 * pickPixels;
constexpr double legibleCellPixels = 12;

} // namespace

TissueView::TissueView(Workspace& workspace)
    : workspace_(&workspace), canvas_(this, allLayers().size()), overlay_(new QWidget(this)),
      imageChooser_(new QComboBox(this)), legends_(allLayers().size()) {
    setMinimumSize(320, 200);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    overlay_->setAttribute(Qt::WA_TransparentForMouseEvents);
    overlay_->installEventFilter(this);

    redrawTimer_.setSingleShot(true);
    connect(&redrawTimer_, &QTimer::timeout, this, &TissueView::redraw);
    settleTimer_.setSingleShot(true);
    settleTimer_.setInterval(200);
    connect(&settleTimer_, &QTimer::timeout, this, [this] {
        transcripts_.viewMoved();
        redraw();
    });
    connect(&transcripts_, &TranscriptsInView::sampleChanged, this, [this] {
        drawn_.erase(Layer::Transcripts);
        redraw();
    });
    connect(&workspace, &Workspace::changed, this, &TissueView::onChanged);

    imageChooser_->setObjectName("image-chooser");
    imageChooser_->setAccessibleName(tr("Tissue image"));
    imageChooser_->setToolTip(tr("The image under the tissue"));
    imageChooser_->setCursor(Qt::ArrowCursor);
    imageChooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    imageChooser_->hide();
    connect(imageChooser_, &QComboBox::activated, this, &TissueView::loadChosenImage);
    connect(&imageLoader_, &ImageLoader::failed, &workspace, &Workspace::failed);
    connect(&imageLoader_, &ImageLoader::picturesChanged, this, [this] {
        drawn_.erase(Layer::Image);
        redrawTimer_.start();
    });
}

std::size_t TissueView::image() const {
    return std::max(imageChooser_->currentIndex(), 0);
}

void TissueView::listImages() {
    imageChooser_->clear();
    for (const Mosaic& image : mosaicsOf(workspace_->state().dataset->images)) {
        imageChooser_->addItem(qs(image.front().name));
    }
    imageChooser_->adjustSize();
    loadChosenImage();
}

void TissueView::loadChosenImage() {
    const std::vector<Mosaic> images = mosaicsOf(workspace_->state().dataset->images);
    imageLoader_.setImage(images.empty() ? std::nullopt : std::optional(images[image()]));
}

void TissueView::onChanged(Changes changes) {
    std::erase_if(drawn_, [&](Layer layer) {
        return allLayers()[static_cast<int>(layer)].dependsOn.testAnyFlags(changes);
    });
    const TissueState& state = workspace_->state();
    if (changes.testAnyFlags(Change::Cells | Change::Comparison)) {
        hovered_ = {};
        imageChooser_->move(12, 12 + Annotations::of(state, {}).cornerHeight());
    }
    if (changes.testFlag(Change::Tissue)) {
        listImages();
        fitTissue();
    } else if (restricted_ != state.restriction.has_value()) {
        fitTissue();
    } else if (changes == Changes(Change::Selection) && state.selection.edge) {
        const std::vector<Point>& positions = state.dataset->cells.positions;
        reveal((positions[state.selection.edge->first] + positions[state.selection.edge->second]) *
               0.5);
    }
    restricted_ = state.restriction.has_value();
    redrawTimer_.start();
}

void TissueView::redraw() {
    const TissueState& state = workspace_->state();
    if (!workspace_->hasData()) {
        return;
    }
    const Box visible = viewport_.visible().grown(100 / viewport_.scale);
    const bool showsTranscripts = allLayers()[static_cast<int>(Layer::Transcripts)].shown(state);
    const LayerContext context{.state = state,
                               .theme = Theme::current(),
                               .visible = visible,
                               .scale = viewport_.scale,
                               .sample = showsTranscripts ? &transcripts_.sampleFor(state, visible)
                                                          : nullptr,
                               .image = image(),
                               .pictures = imageLoader_.pictures()};
    if (std::exchange(drawnScale_, viewport_.scale) != viewport_.scale) {
        drawn_.erase(Layer::Contacts);
    }
    const bool showsImage = allLayers()[static_cast<int>(Layer::Image)].shown(state);
    imageChooser_->setVisible(showsImage && imageChooser_->count() > 1);
    if (showsImage) {
        imageLoader_.request(viewport_, devicePixelRatioF(), context.theme);
    }
    for (const LayerInfo& info : allLayers()) {
        const auto index = static_cast<std::size_t>(info.layer);
        if (!info.shown(state)) {
            drawn_.erase(info.layer);
            canvas_.setLayer(index, {}, {});
            legends_[index] = {};
        } else if (drawn_.insert(info.layer).second) {
            const Drawing drawing = info.draw(context);
            canvas_.setLayer(index, drawing.shapes, state.bounds.centre());
            legends_[index].legends = drawing.legends;
        }
    }
    canvas_.render(viewport_, state.bounds.centre(), context.theme.background);
    overlay_->update();
}

void TissueView::paintOverlay() {
    const TissueState& state = workspace_->state();
    const Theme theme = Theme::current();
    QPainter painter(overlay_);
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
    paintAnnotations(painter, Annotations::of(state, combinedLegend(legends_)), viewport_, theme);
}

void TissueView::moved() {
    fitted_ = false;
    redrawTimer_.start();
    if (workspace_->state().dataset->transcripts->size() > TranscriptsInView::most) {
        settleTimer_.start();
    }
}

void TissueView::fitTissue() {
    viewport_.size = size();
    if (workspace_->hasData()) {
        const TissueState& state = workspace_->state();
        viewport_.fit(state.restriction
                          ? boundsOf(state.restriction->surface).grown(state.cellDiameter)
                          : state.bounds,
                      legendWidth);
        moved();
    }
    fitted_ = true;
}

void TissueView::zoomAt(double factor, QPointF anchor) {
    const TissueState& state = workspace_->state();
    const double farthest = 100 / std::max(state.bounds.size().x, state.bounds.size().y);
    const double closest = std::max(farthest, 1000 / state.cellDiameter);
    viewport_.setScale(std::clamp(viewport_.scale * factor, farthest, closest), anchor);
    moved();
}

void TissueView::zoomBy(double factor) {
    zoomAt(factor, rect().center());
}

void TissueView::reveal(Point point) {
    const double legible = legibleCellPixels / workspace_->state().cellDiameter;
    if (viewport_.scale < legible ||
        !QRectF(rect()).adjusted(20, 20, -legendWidth, -20).contains(viewport_.toScreen(point))) {
        viewport_.scale = std::max(viewport_.scale, legible);
        viewport_.centre = point + Point{legendWidth / 2 / viewport_.scale, 0};
        moved();
    }
}

std::optional<std::uint32_t> TissueView::cellAt(QPointF position) const {
    if (workspace_->state().showing == Showing::Other) {
        return std::nullopt;
    }
    return workspace_->cellNear(
        viewport_.toTissue(position),
        std::max(pickPixels / viewport_.scale, 1.3 * workspace_->state().cellDiameter));
}

std::optional<std::uint32_t> TissueView::transcriptAt(QPointF position) const {
    const TissueState& state = workspace_->state();
    if (viewport_.scale < transcriptPickScale || !state.layers.contains(Layer::Transcripts)) {
        return std::nullopt;
    }
    return transcripts_.near(state, viewport_.toTissue(position),
                             transcriptPickPixels / viewport_.scale);
}

std::optional<Edge> TissueView::edgeAt(QPointF position) const {
    const TissueState& state = workspace_->state();
    const Point point = viewport_.toTissue(position);
    if (!allLayers()[static_cast<int>(Layer::Reconstruction)].shown(state) ||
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
        const auto cell = workspace_->state().selection.cell;
        return {.cell = cell == edge->first || cell == edge->second ? cell : std::nullopt,
                .edge = edge};
    }
    return {.cell = cellAt(position)};
}

void TissueView::hover(QPointF position) {
    const Dataset& dataset = *workspace_->state().dataset;
    const Point point = viewport_.toTissue(position);
    QString text = QStringLiteral("x %1   y %2 %3")
                       .arg(rounded(point.x), rounded(point.y), qs(dataset.lengthUnit()));
    const Selection picked = pickAt(position);
    if (picked.transcript) {
        text += tr("     %1 transcript").arg(qs(dataset.transcripts->genes[*picked.transcript]));
    } else if (const auto edge = picked.edge) {
        text += tr("     Edge between cells %1 and %2")
                    .arg(qs(dataset.cells.ids[edge->first]), qs(dataset.cells.ids[edge->second]));
    } else if (const auto cell = picked.cell) {
        text += tr("     Cell %1   %2")
                    .arg(qs(dataset.cells.ids[*cell]), qs(dataset.cells.types[*cell]));
    }
    if (picked != hovered_) {
        hovered_ = picked;
        setCursor(picked != Selection() ? Qt::PointingHandCursor : Qt::ArrowCursor);
        overlay_->update();
    }
    Q_EMIT hovered(text);
}

bool TissueView::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::DevicePixelRatioChange) {
        drawn_.clear();
        redrawTimer_.start();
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
    if (fitted_) {
        fitTissue();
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

void TissueView::mouseReleaseEvent(QMouseEvent* event) {
    if (pressedAt_ && !dragging_ && event->button() == Qt::LeftButton) {
        workspace_->select(pickAt(event->position()));
    }
    pressedAt_.reset();
    unsetCursor();
}

void TissueView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto cell = cellAt(event->position())) {
        reveal(workspace_->state().dataset->cells.positions[*cell]);
    }
}

void TissueView::wheelEvent(QWheelEvent* event) {
    zoomAt(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

} // namespace juxta::ui
