#include "core/charts/keys.h"

#include <format>

namespace juxta {
namespace {

double roomForAll(std::span<const std::string> names) {
    double room = 0;
    for (const std::string& name : names) {
        room = std::max(room, roomFor(name, labelSize));
    }
    return room;
}

} // namespace

std::vector<Point> LabelledGrid::squareOf(std::size_t row, std::size_t column) const {
    const Point low = centreOf(row, column) - Point{pitch, pitch} * 0.5;
    return {low, low + Point{pitch, 0}, low + Point{pitch, pitch}, low + Point{0, pitch}};
}

LabelledGrid drawLabelledGrid(Chart& chart, std::span<const std::string> rows,
                              std::span<const std::string> columns,
                              std::span<const Colour> rowColours, double pitch) {
    const double swatch = rowColours.empty() ? 0 : 13;
    LabelledGrid grid{.corner = {chartMargin + roomForAll(rows) + swatch + 5, 0}, .pitch = pitch};
    chart.width = std::max(380.0, grid.corner.x + pitch * columns.size() + chartMargin);
    grid.corner.y = chart.addParagraph({.at = {chartMargin, chartMargin + 12},
                                        .text = chart.title,
                                        .colour = chart.theme.text,
                                        .size = 13,
                                        .bold = true},
                                       chart.width - chartMargin) -
                    6;
    Chart::Text label{.colour = chart.theme.text, .size = labelSize, .anchor = Chart::Anchor::End};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Point end{grid.corner.x - swatch - 5, grid.centreOf(row, 0).y};
        label.at = end + Point{0, 4};
        label.text = rows[row];
        chart.add(label);
        if (!rowColours.empty()) {
            chart.addRectangle(end + Point{5, -4.5}, 9, 9, rowColours[row]);
        }
    }
    const double below = grid.corner.y + pitch * rows.size() + 5;
    label.upwards = true;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        label.at = {grid.centreOf(0, column).x + 4, below};
        label.text = columns[column];
        chart.add(label);
    }
    grid.bottom = below + roomForAll(columns);
    return grid;
}

void drawColourKey(Chart& chart, Point corner, const std::string& title, double low, double high,
                   const std::function<Colour(double)>& colourAt) {
    constexpr int steps = 40;
    constexpr double width = 120;
    chart.add(Chart::Text{
        .at = corner + Point{0, 10}, .text = title, .colour = chart.theme.text, .size = labelSize});
    for (int step = 0; step < steps; ++step) {
        // Each reaches the end, so that no seam shows between two.
        const double from = width * step / steps;
        chart.addRectangle(corner + Point{from, 19}, width - from, 10,
                           colourAt((step + 0.5) / steps));
    }
    Chart::Text limit{.at = corner + Point{0, 44},
                      .text = shortNumber(low),
                      .colour = chart.theme.muted,
                      .size = labelSize};
    chart.add(limit);
    limit.at.x += width;
    limit.text = shortNumber(high);
    limit.anchor = Chart::Anchor::End;
    chart.add(limit);
}

void endWithNote(Chart& chart, double baseline, const std::string& note) {
    chart.height = note.empty() ? baseline
                                : chart.addParagraph({.at = {chartMargin, baseline},
                                                      .text = note,
                                                      .colour = chart.theme.muted,
                                                      .size = labelSize},
                                                     chart.width - chartMargin);
}

std::string shortNumber(double value) {
    return std::abs(value) >= 10 ? std::format("{:.0f}", value) : std::format("{:.2g}", value);
}

} // namespace juxta
