#include "ui/plots/chart_view.h"

#include "core/base/text.h"
#include "core/io/output_file.h"
#include "ui/figures/figure_file.h"
#include "ui/figures/theme.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QGuiApplication>
#include <QMetaMethod>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace juxta::ui {
namespace {

constexpr double leastScale = 0.85;
constexpr double mostScale = 2;

QPolygonF toPolygon(const std::vector<Point>& points) {
    QPolygonF polygon;
    for (const Point point : points) {
        polygon << QPointF(point.x, point.y);
    }
    return polygon;
}

void draw(QPainter& painter, const Chart::Line& line) {
    QPen pen(QColor(line.colour), line.width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    QList<qreal> pattern;
    for (const double length : line.dashes) {
        pattern << length / line.width;
    }
    if (!pattern.isEmpty()) {
        pen.setDashPattern(pattern);
    }
    painter.setPen(pen);
    painter.drawPolyline(toPolygon(line.points));
}

void draw(QPainter& painter, const Chart::Area& area) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(QColor(area.colour), area.opacity));
    painter.drawPolygon(toPolygon(area.points));
}

void draw(QPainter& painter, const Chart::Text& text) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(qRound(text.size));
    font.setBold(text.bold);
    font.setHintingPreference(QFont::PreferNoHinting); // So that widths follow the scale
    const QString words = qs(text.text);
    const double width = QFontMetricsF(font).horizontalAdvance(words);
    painter.save();
    painter.translate(text.at.x, text.at.y);
    painter.rotate(text.upwards ? -90 : 0);
    painter.setFont(font);
    painter.setPen(QColor(text.colour));
    painter.drawText(QPointF(-width * static_cast<int>(text.anchor) / 2, 0), words);
    painter.restore();
}

void paintChart(QPainter& painter, const Chart& chart) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Chart::Mark& mark : chart.marks) {
        std::visit([&](const auto& shape) { draw(painter, shape); }, mark);
    }
}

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

void writeChart(const std::filesystem::path& file, const Chart& chart) {
    if (lowerCase(file.extension().string()) == ".svg") {
        writeTextFile(file, toSvg(chart));
        return;
    }
    writeFigure(file, QSizeF(chart.width, chart.height).toSize(), [&](QPaintDevice& device) {
        QPainter painter(&device);
        paintChart(painter, chart);
    });
}

} // namespace juxta::ui
