#include "ui/plots/chart_figure.h"

#include "ui/figures/theme.h"
#include "ui/state/qt_text.h"

#include <QGuiApplication>
#include <QPainter>

namespace juxta::ui {
namespace {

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

} // namespace

QPolygonF toPolygon(const std::vector<Point>& points) {
    QPolygonF polygon;
    for (const Point point : points) {
        polygon << QPointF(point.x, point.y);
    }
    return polygon;
}

void paintChart(QPainter& painter, const Chart& chart) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Chart::Mark& mark : chart.marks) {
        std::visit([&](const auto& shape) { draw(painter, shape); }, mark);
    }
}

ChartFigure::ChartFigure(const ChartMaker& make, const FigureOptions& options)
    : chart_(make(options.paper == Paper::Dark ? darkTheme : lightTheme)) {
    const double inches = options.widthMm / 25.4;
    const int pixelsPerInch = std::max(1, static_cast<int>(std::ceil(chart_.width / inches)));
    page_ = {.size = QSizeF(inches * pixelsPerInch, chart_.height).toSize(),
             .pixelsPerInch = pixelsPerInch,
             .dpi = options.dpi,
             .paper =
                 options.paper == Paper::Clear ? Qt::transparent : QColor(chart_.theme.background)};
}

void ChartFigure::paint(QPaintDevice& device) const {
    QPainter painter(&device);
    if (page_.paper.alpha() > 0) {
        painter.fillRect(QRect({}, page_.size), page_.paper);
    }
    paintChart(painter, chart_);
}

void ChartFigure::write(const std::filesystem::path& file) const {
    writeFigure(file, page_, [this](QPaintDevice& device) { paint(device); });
}

QImage ChartFigure::picture() const {
    return pictureOf(page_, [this](QPaintDevice& device) { paint(device); });
}

} // namespace juxta::ui
