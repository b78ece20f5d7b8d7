#include "ui/plots/embedding_view.h"

#include "core/regions/subset.h"
#include "ui/figures/annotations.h"
#include "ui/figures/layers.h"

#include <QMouseEvent>
#include <QPainter>

namespace juxta::ui {
namespace {

constexpr double clickPixels = 6;

} // namespace

EmbeddingView::EmbeddingView(Workspace& workspace) : workspace_(&workspace) {
    setAccessibleName(tr("Embedding of the cells"));
    setCursor(Qt::CrossCursor);
    setMinimumSize(200, 160);
    const CellTyping& typing = CellTyping::of(workspace);
    connect(&typing, &CellTyping::changed, this, [this, &typing] {
        if (embedding_ != typing.embedding()) {
            embedding_ = typing.embedding();
            picture_ = {};
            redraw();
        }
    });
    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        if (changes.testFlag(Change::Colours) || group_ != workspace_->state().selection.group) {
            redraw();
        }
        update();
    });
}

void EmbeddingView::redraw() {
    group_ = workspace_->state().selection.group;
    update();
    if (!embedding_ || !isVisible()) {
        painter_.cancel();
        return;
    }
    viewport_ = embedding_->fittedTo(size());
    painter_.start([this, embedding = embedding_, state = workspace_->state(), viewport = viewport_,
                    theme = Theme::current(), ratio = devicePixelRatio()](const Job& job) {
        QImage picture((viewport.size * ratio).toSize(), QImage::Format_RGB32);
        picture.setDevicePixelRatio(ratio);
        picture.fill(theme.background);
        QPainter painter(&picture);
        paintEmbedding(painter, *embedding, state, viewport, theme, job);
        painter.end();
        return [this, picture] {
            picture_ = picture;
            update();
        };
    });
}

bool EmbeddingView::event(QEvent* event) {
    if (const auto type = event->type();
        type == QEvent::Show || type == QEvent::Resize || type == QEvent::PaletteChange) {
        redraw();
    }
    return QWidget::event(event);
}

void EmbeddingView::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(rect(), theme.background);
    painter.drawImage(QPointF(), picture_);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto cell = workspace_->state().selection.inspected();
    if (const auto place = embedding_ && cell ? embedding_->placeOf(*cell) : std::nullopt) {
        paintSymbol(painter, Symbol::Disc, viewport_.toScreen(*place), 15, theme.background);
        paintSymbol(painter, Symbol::Disc, viewport_.toScreen(*place), 11, figure2::query);
    }
    painter.setPen(QPen(theme.accent, 1.5));
    painter.setBrush(withAlpha(theme.accent, 0.12));
    painter.drawPolygon(lasso_);
}

void EmbeddingView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && embedding_) {
        lasso_ = {event->position()};
    }
}

void EmbeddingView::mouseMoveEvent(QMouseEvent* event) {
    if (!lasso_.isEmpty()) {
        lasso_ << event->position();
        update();
    }
}

void EmbeddingView::mouseReleaseEvent(QMouseEvent* event) {
    if (!lasso_.isEmpty() && embedding_) {
        const QSizeF extent = lasso_.boundingRect().size();
        workspace_->select(std::max(extent.width(), extent.height()) < clickPixels
                               ? cellAt(event->position())
                               : cellsInLasso());
    }
    lasso_.clear();
    update();
}

Selection EmbeddingView::cellAt(QPointF position) const {
    const Point point = viewport_.toTissue(position);
    const std::vector<Point>& places = embedding_->places;
    const auto nearest = std::ranges::min_element(
        places, {}, [&](Point place) { return squaredDistance(place, point); });
    return nearest != places.end() && distance(*nearest, point) * viewport_.scale <= clickPixels
               ? Selection{.cell = embedding_->cells[nearest - places.begin()]}
               : Selection();
}

Selection EmbeddingView::cellsInLasso() const {
    std::vector<Point> outline(lasso_.size());
    std::ranges::transform(lasso_, outline.begin(),
                           [&](QPointF pixel) { return viewport_.toTissue(pixel); });
    std::vector<std::uint32_t> cells =
        take(embedding_->cells, cellsIn(embedding_->places, outline));
    return cells.empty()
               ? Selection()
               : Selection{.group = std::make_shared<CellGroup>(CellGroup{
                               .name = tr("Lasso").toStdString(), .cells = std::move(cells)})};
}

} // namespace juxta::ui
