#include "ui/plots/chart_view.h"

#include "core/base/text.h"
#include "core/io/output_file.h"
#include "ui/figures/figure_file.h"
#include "ui/figures/theme.h"
#include "ui/state/qt_text.h"

#include <QEvent>
#include <QGuiApplication>
#include <QPainter>

namespace juxta::ui {
namespace {

constexpr double leastScale = 0.85;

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
    chart_ = make_ ? make_(theme) : Chart{.theme = theme};
    setAccessibleName(qs(chart_.title));
    setMinimumSize(qRound(leastScale * chart_.width), qRound(leastScale * chart_.height));
    update();
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(chart_.theme.background));
    if (!chart_.marks.empty()) {
        const double scale = std::min(width() / chart_.width, height() / chart_.height);
        painter.translate(std::round((width() - scale * chart_.width) / 2), 0);
        painter.scale(scale, scale);
        paintChart(painter, chart_);
    }
}

void ChartView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        remake();
    }
    QWidget::changeEvent(event);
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
