#include "core/charts/dot_plot.h"

#include "core/charts/keys.h"
#include "core/spatial/rings.h"

namespace juxta {
namespace {

constexpr double pitch = 18;
constexpr double largestRadius = 7.5;

double finiteOrZero(double value) {
    return std::isfinite(value) ? value : 0;
}

void addRing(Chart& chart, Point centre, double radius) {
    std::vector<Point> ring = circleAround(centre, radius + 1.5);
    ring.push_back(ring.front());
    chart.add(Chart::Line{.points = std::move(ring), .colour = warningColour, .width = 1.6});
}

/// Returns where the next key may start.
double addSizeKey(Chart& chart, Point corner, const std::string& title, double largest) {
    chart.add(Chart::Text{
        .at = corner + Point{0, 10}, .text = title, .colour = chart.theme.text, .size = labelSize});
    Point centre = corner + Point{largestRadius, 24};
    for (const double share : {0.1, 0.5, 1.0}) {
        chart.add(Chart::Area{.points = circleAround(centre, largestRadius * std::sqrt(share)),
                              .colour = chart.theme.muted});
        chart.add(Chart::Text{.at = centre + Point{0, 20},
                              .text = shortNumber(share * largest),
                              .colour = chart.theme.muted,
                              .size = labelSize,
                              .anchor = Chart::Anchor::Middle});
        centre.x += 34;
    }
    return corner.x + std::max(100.0, roomFor(title, labelSize)) + 16;
}

} // namespace

Chart dotChart(const DotPlot& plot, const ChartTheme& theme) {
    Chart chart{.theme = theme, .title = plot.title};
    const LabelledGrid grid =
        drawLabelledGrid(chart, plot.rows, plot.columns, plot.rowColours, pitch);
    for (std::size_t row = 0; row < plot.rows.size(); ++row) {
        chart.add(
            Chart::Line{.points = {grid.centreOf(row, 0) - Point{pitch / 2, 0},
                                   grid.centreOf(row, plot.columns.size()) - Point{pitch / 2, 0}},
                        .colour = theme.faint,
                        .width = 0.5});
    }

    for (std::size_t column = 0; column < plot.columns.size(); ++column) {
        chart.add(
            Chart::Line{.points = {grid.centreOf(0, column) - Point{0, pitch / 2},
                                   grid.centreOf(plot.rows.size(), column) - Point{0, pitch / 2}},
                        .colour = theme.faint,
                        .width = 0.5});
    }

    double largest = 1e-9;
    double low = 0;
    double high = 1e-9;
    for (const DotPlot::Dot& dot : plot.dots) {
        largest = std::max(largest, finiteOrZero(dot.size));
        low = std::min(low, finiteOrZero(dot.colour));
        high = std::max(high, finiteOrZero(dot.colour));
    }
    // High values stand out from the background, whichever that is. Viridis would have to run
    // against its direction on the tissue for that.
    const auto colourAt = [dark = theme.background == darkTheme.background](double share) {
        return dark ? blend(0x2f5580, 0xe0f0ff, share) : blend(0xb4d2ee, 0x08265c, share);
    };
    for (const DotPlot::Dot& dot : plot.dots) {
        const Point centre = grid.centreOf(dot.row, dot.column);
        const double radius =
            largestRadius * std::sqrt(std::max(0.0, finiteOrZero(dot.size)) / largest);
        const double share = (dot.colour - low) / (high - low);
        chart.add(Chart::Area{.points = circleAround(centre, radius),
                              .colour = std::isnan(share) ? theme.faint
                                                          : colourAt(std::clamp(share, 0.0, 1.0))});
        if (dot.ringed) {
            addRing(chart, centre, radius);
        }
        chart.spots.push_back(
            {.outline = grid.squareOf(dot.row, dot.column), .tip = dot.tip, .item = dot.item});
    }

    double bottom = grid.bottom + 12;
    const double next = addSizeKey(chart, {chartMargin, bottom}, plot.sizeTitle, largest);
    drawColourKey(chart, {next, bottom}, plot.colourTitle, low, high, colourAt);
    bottom += 64;
    if (std::ranges::any_of(plot.dots, &DotPlot::Dot::ringed)) {
        addRing(chart, {chartMargin + largestRadius, bottom - 4}, 4);
        chart.add(Chart::Text{.at = {chartMargin + 20, bottom},
                              .text = plot.ringTitle,
                              .colour = theme.text,
                              .size = labelSize});
        bottom += 18;
    }
    endWithNote(chart, bottom, plot.note);
    return chart;
}

} // namespace juxta
