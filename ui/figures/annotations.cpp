#include "ui/figures/annotations.h"

#include "ui/figures/legend_layout.h"
#include "ui/state/qt_text.h"

#include <QObject>
#include <QPainter>

namespace juxta::ui {
namespace {

constexpr double margin = 8;
constexpr double padding = 8;
constexpr int badgePitch = 28;

void paintCard(QPainter& painter, const QRectF& box, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colour, 0.96));
    painter.drawRoundedRect(box, 5, 5);
}

LegendLayout layoutOf(const Legend& legend, QSizeF size) {
    constexpr int mostColumns = 3;
    return {legend, size.height() - 2 * (margin + padding), legendWidth - margin - 2 * padding,
            mostColumns};
}

QPointF originOf(const LegendLayout& layout, QSizeF size) {
    return {size.width() - margin - padding - layout.size().width(), margin + padding};
}

void paintLegend(QPainter& painter, const Legend& legend, QSizeF size, const Theme& theme) {
    const LegendLayout layout = layoutOf(legend, size);
    if (layout.size().isEmpty()) {
        return;
    }
    const QPointF origin = originOf(layout, size);
    paintCard(painter, QRectF(origin, layout.size()).adjusted(-padding, -padding, padding, padding),
              theme.background);
    layout.paint(painter, origin, theme);
}

void paintScaleBar(QPainter& painter, const QString& unit, const Viewport& viewport,
                   const Theme& theme) {
    const double length = scaleBarLength(viewport);
    const QRectF bar(margin + padding, viewport.size.height() - margin - padding,
                     length * viewport.scale, 3);
    const QString text = QString::number(length, 'g', 9) + " " + unit;
    painter.setFont(figureFont());
    const QRectF label(
        bar.left(), bar.top() - lineHeight - 2,
        std::max<double>(bar.width(), painter.fontMetrics().horizontalAdvance(text) + 2),
        lineHeight);
    paintCard(painter, (bar | label).adjusted(-6, -3, 6, 6), theme.background);
    painter.fillRect(bar, theme.text);
    painter.setPen(theme.text);
    painter.drawText(label, Qt::AlignCenter, text);
}

void paintPlace(QPainter& painter, QPointF point, const QString& name, QSizeF size,
                const Theme& theme) {
    if (!QRectF({}, size).contains(point)) {
        return;
    }
    painter.setFont(figureFont(true));
    const QString text = painter.fontMetrics().elidedText(name, Qt::ElideMiddle, 200);
    const double width = painter.fontMetrics().horizontalAdvance(text) + padding;
    const QRectF box(std::max(0.0, std::min(point.x() - width / 2, size.width() - width)),
                     std::max(0.0, point.y() - lineHeight - 5), width, lineHeight + 2);
    paintCard(painter, box, theme.background);
    painter.setPen(theme.text);
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
}

/// At the top of each outline, in the middle of a level side.
std::vector<std::pair<Point, QString>> namesOfRegions(const TissueState& state) {
    std::vector<std::pair<Point, QString>> names;
    if (!state.layers.contains(Layer::Regions)) {
        return names;
    }
    for (const Region& region : state.regions) {
        const double top = boundsOf(region.surface).low.y;
        Box highest;
        for (const Polygon& polygon : region.surface) {
            for (const Point vertex : polygon.front()) {
                if (vertex.y == top) {
                    highest.include(vertex);
                }
            }
        }
        names.emplace_back(highest.centre(), qs(region.name));
    }
    return names;
}

/// As the Method setting has it.
QString methodName(SegmentationOptions options) {
    const Settings settings = settingsOf(options);
    const auto& choice =
        std::get<Choice>(std::ranges::find(settings, "rule", &Setting::key)->target);
    return qs(choice.options[choice.get()].label);
}

} // namespace

Annotations Annotations::of(const TissueState& state, Legend legend) {
    QStringList badges;
    if (state.restriction) {
        badges << QObject::tr("Only %1").arg(qs(state.restriction->name));
    }
    if (state.trial) {
        badges << QObject::tr("Trial on a region");
    }
    if (state.comparison) {
        const QString ours = QObject::tr("Juxta (%1)").arg(methodName(state.segmentation->options));
        const QString other = qs(state.comparison->label);
        // In the order of Showing.
        badges << std::array{
            ours, other,
            QObject::tr("From %1 to %2").arg(other, ours)}[static_cast<int>(state.showing)];
    }
    return {.legend = std::move(legend),
            .unit = qs(state.dataset->lengthUnit()),
            .simulated = state.dataset->simulated,
            .badges = badges,
            .places = namesOfRegions(state)};
}

int Annotations::cornerHeight() const {
    return badgePitch * static_cast<int>(badges.size() + (simulated ? 1 : 0));
}

std::string typeInLegendAt(const Legend& legend, QSizeF size, QPointF position) {
    const LegendLayout layout = layoutOf(legend, size);
    return layout.typeAt(position - originOf(layout, size));
}

QFont figureFont(bool bold) {
    QFont font;
    font.setPixelSize(12);
    font.setBold(bold);
    return font;
}

double scaleBarLength(const Viewport& viewport) {
    const double longest = std::min(120.0, viewport.size.width() / 3) / viewport.scale;
    const double power = std::pow(10, std::floor(std::log10(longest)));
    for (const int factor : {5, 2}) {
        if (factor * power <= longest) {
            return factor * power;
        }
    }
    return power;
}

void paintSymbol(QPainter& painter, Symbol symbol, QPointF centre, double diameter,
                 const QColor& colour) {
    const double radius = diameter / 2;
    const bool solid = symbol == Symbol::Disc || symbol == Symbol::Diamond;
    QPen pen(colour, symbol == Symbol::Line ? 2 : 1);
    if (symbol == Symbol::DashedRing) {
        pen.setCapStyle(Qt::FlatCap);
        pen.setDashPattern({3.2, 2.5});
    }
    painter.setPen(solid ? QPen(Qt::NoPen) : pen);
    painter.setBrush(solid ? QBrush(colour) : QBrush());
    if (symbol == Symbol::Line) {
        painter.drawLine(centre - QPointF(radius, 0), centre + QPointF(radius, 0));
    } else if (symbol == Symbol::Diamond) {
        painter.drawPolygon(QPolygonF({centre + QPointF(radius, 0), centre + QPointF(0, radius),
                                       centre - QPointF(radius, 0), centre - QPointF(0, radius)}));
    } else {
        painter.drawEllipse(centre, radius, radius);
    }
}

void paintAnnotations(QPainter& painter, const Annotations& annotations, const Viewport& viewport,
                      const Theme& theme) {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [point, name] : annotations.places) {
        paintPlace(painter, viewport.toScreen(point), name, viewport.size, theme);
    }
    paintLegend(painter, annotations.legend, viewport.size, theme);
    if (!annotations.unit.isEmpty()) {
        paintScaleBar(painter, annotations.unit, viewport, theme);
    }
    painter.setFont(figureFont(true));
    // In a narrow view the legend takes the top, so they stand on the scale bar.
    const bool crowded = !annotations.legend.empty() && viewport.size.width() < 2 * legendWidth;
    double top = crowded ? viewport.size.height() - 40 - annotations.cornerHeight() : margin;
    const auto paintBadge = [&](const QString& text, const QColor& ink, const QColor& paper) {
        const QRectF box(margin, top, painter.fontMetrics().horizontalAdvance(text) + 2 * padding,
                         lineHeight + padding);
        paintCard(painter, box, paper);
        painter.setPen(ink);
        painter.drawText(box, Qt::AlignCenter, text);
        top += badgePitch;
    };
    if (annotations.simulated) {
        paintBadge(QObject::tr("Simulated tissue"), theme.muted, theme.background);
    }
    for (const QString& text : annotations.badges) {
        paintBadge(text, theme.background, theme.text);
    }
}

} // namespace juxta::ui
