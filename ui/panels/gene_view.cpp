#include "ui/panels/gene_view.h"

#include "ui/panels/widgets.h"

#include <QMouseEvent>
#include <QPainter>

namespace juxta::ui {

GeneView::GeneView() {
    setMouseTracking(true);
    setMinimumSize(160, 140);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Gene network"));
}

void GeneView::setFigure(GeneFigure figure) {
    figure_ = std::move(figure);
    hover(std::nullopt);
    update();
}

QRectF GeneView::area() const {
    return QRectF(rect()).adjusted(1, 2, -1, -2);
}

QPoint GeneView::positionOf(std::uint32_t gene) const {
    return figure_.rings.front().positionOf(gene, figure_.boxOfRing(0, area())).toPoint();
}

void GeneView::hover(std::optional<QPointF> position) {
    std::optional<std::uint32_t> found;
    QString tip;
    for (std::size_t ring = 0; position && ring < figure_.rings.size(); ++ring) {
        if (const auto gene =
                figure_.rings[ring].geneAt(*position, figure_.boxOfRing(ring, area()))) {
            found = gene;
            tip = plainToolTip(figure_.rings[ring].describe(*gene) +
                               tr("\nClick to colour the tissue by it"))
                      .replace('\n', "<br>");
        }
    }
    if (std::exchange(hovered_, found) != found) {
        setToolTip(tip);
        setCursor(found ? Qt::PointingHandCursor : Qt::ArrowCursor);
        update();
    }
}

void GeneView::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.background);
    painter.drawRoundedRect(rect(), 6, 6);
    figure_.paint(painter, area(), theme, hovered_);
    if (figure_.empty()) {
        painter.setPen(theme.muted);
        painter.drawText(rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         figure_.words);
    }
}

void GeneView::mouseMoveEvent(QMouseEvent* event) {
    hover(event->position());
}

void GeneView::mouseReleaseEvent(QMouseEvent* event) {
    hover(event->position());
    if (hovered_ && event->button() == Qt::LeftButton) {
        Q_EMIT geneClicked(figure_.rings.front().names[*hovered_]);
    }
}

void GeneView::leaveEvent(QEvent* /*event*/) {
    hover(std::nullopt);
}

} // namespace juxta::ui
