#include "ui/plots/chart_view.h"

#include "ui/figures/theme.h"
#include "ui/panels/widgets.h"
#include "ui/plots/chart_figure.h"
#include "ui/state/qt_text.h"

#include <QMetaMethod>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace juxta::ui {
namespace {

constexpr double leastScale = 0.85;
constexpr double mostScale = 2;

} // namespace

void ChartView::setChart(std::function<Chart(const ChartTheme&)> make) {
    make_ = std::move(make);
    remake();
}

void ChartView::remake() {
    const ChartTheme& theme =
        Theme::current().background.lightness() < 128 ? darkTheme : lightTheme;
    chart_ = chartFor(theme);
    setMouseTracking(!chart_.spots.empty());
    setAccessibleName(qs(chart_.title));
    setMinimumSize(qRound(leastScale * chart_.width), qRound(leastScale * chart_.height));
    update();
}

Chart ChartView::chartFor(const ChartTheme& theme) const {
    return make_ ? make_(theme) : Chart{.theme = theme};
}

void ChartView::setChosen(std::optional<std::size_t> item) {
    chosen_ = item;
    update();
}

QTransform ChartView::placement() const {
    const double scale = std::min({width() / chart_.width, height() / chart_.height, mostScale});
    return QTransform::fromTranslate(std::round((width() - scale * chart_.width) / 2), 0)
        .scale(scale, scale);
}

const Chart::Spot* ChartView::spotAt(QPointF position) const {
    const auto found = std::ranges::find_if(
        chart_.spots, [&, at = placement().inverted().map(position)](const Chart::Spot& spot) {
            return toPolygon(spot.outline).containsPoint(at, Qt::WindingFill);
        });
    return found != chart_.spots.end() ? &*found : nullptr;
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(chart_.theme.background));
    if (!chart_.marks.empty()) {
        painter.setTransform(placement());
        paintChart(painter, chart_);
        painter.setPen(QPen(QColor(chart_.theme.text), 2));
        painter.setBrush(Qt::NoBrush);
        for (const Chart::Spot& spot : chart_.spots) {
            if (spot.item == chosen_) {
                painter.drawPolygon(toPolygon(spot.outline));
            }
        }
    }
}

bool ChartView::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        remake();
    } else if (event->type() == QEvent::ToolTip) {
        const auto& help = dynamic_cast<QHelpEvent&>(*event);
        const Chart::Spot* spot = spotAt(help.pos());
        QToolTip::showText(help.globalPos(),
                           spot != nullptr ? plainToolTip(qs(spot->tip)) : QString(), this);
        return true;
    }
    return QWidget::event(event);
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const bool clickable = isSignalConnected(QMetaMethod::fromSignal(&ChartView::spotClicked));
    setCursor(clickable && spotAt(event->position()) != nullptr ? Qt::PointingHandCursor
                                                                : Qt::ArrowCursor);
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    if (const Chart::Spot* spot = spotAt(event->position());
        spot != nullptr && event->button() == Qt::LeftButton) {
        Q_EMIT spotClicked(spot->item);
    }
}

} // namespace juxta::ui
