// What the mouse and the keys do to the tissue.
#include "ui/figures/annotations.h"
#include "ui/state/qt_text.h"
#include "ui/tissue/tissue_view.h"

#include <QApplication>
#include <QMouseEvent>

namespace juxta::ui {
namespace {

constexpr double pickPixels = 10;
constexpr double transcriptPickPixels = 5;
constexpr double edgePickPixels = 3;
/// Of a shorter edge, too little lies outside its cells to aim at.
constexpr double shortestPickedEdgePixels = 3 * pickPixels;

} // namespace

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
