#include "core/charts/keys.h"

#include <format>

namespace juxta {

std::string shortened(const std::string& name, double room) {
    if (roomFor(name, labelSize) <= room) {
        return name;
    }
    // The end often holds the number that tells two types apart.
    const auto continues = [&](std::size_t at) { return (name[at] & 0xc0) == 0x80; };
    const std::string_view whole = name;
    room -= roomFor("…", labelSize);
    std::size_t tail = name.size();
    while (tail > 0 && roomFor(whole.substr(tail - 1), labelSize) <= room / 3) {
        --tail;
    }
    while (continues(tail)) {
        ++tail;
    }
    room -= roomFor(whole.substr(tail), labelSize);
    std::size_t head = 0;
    while (head < tail && roomFor(whole.substr(0, head + 1), labelSize) <= room) {
        ++head;
    }
    while (head > 0 && continues(head)) {
        --head;
    }
    return name.substr(0, head) + "…" + name.substr(tail);
}

double roomForNames(std::span<const std::string> names) {
    double room = 0;
    for (const std::string& name : names) {
        room = std::max(room, roomFor(name, labelSize));
    }
    return std::min(room, mostNameRoom);
}

double drawTitle(Chart& chart) {
    // Bold letters are wider than roomFor() allows.
    return chart.addParagraph({.at = {chartMargin, chartMargin + 12},
                               .text = chart.title,
                               .colour = chart.theme.text,
                               .size = 13,
                               .bold = true},
                              0.92 * chart.width) -
           6;
}

Chart messageChart(const std::string& title, const std::string& message, const ChartTheme& theme) {
    Chart chart{.width = paneWidth - 60, .theme = theme, .title = title};
    const double top = drawTitle(chart);
    chart.height =
        chart.addParagraph({.at = {chartMargin, top + 12}, .text = message, .colour = theme.text},
                           chart.width - chartMargin);
    return chart;
}

std::vector<Point> LabelledGrid::squareOf(std::size_t row, std::size_t column) const {
    const Point low = centreOf(row, column) - Point{pitch, pitch} * 0.5;
    return {low, low + Point{pitch, 0}, low + Point{pitch, pitch}, low + Point{0, pitch}};
}

LabelledGrid drawLabelledGrid(Chart& chart, std::span<const std::string> rows,
                              std::span<const std::string> columns,
                              std::span<const Colour> rowColours, double pitch) {
    const std::size_t swatches = rows.empty() ? 0 : rowColours.size() / rows.size();
    const double swatch = swatches == 0 ? 0 : 3 + 10.0 * swatches;
    LabelledGrid grid{.corner = {chartMargin + roomForNames(rows) + swatch + 5, 0}, .pitch = pitch};
    chart.width = std::max(420.0, grid.corner.x + pitch * columns.size() + chartMargin);
    grid.corner.y = drawTitle(chart);
    Chart::Text label{.colour = chart.theme.text, .size = labelSize, .anchor = Chart::Anchor::End};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Point end{grid.corner.x - swatch - 5, grid.centreOf(row, 0).y};
        label.at = end + Point{0, 4};
        label.text = shortened(rows[row], mostNameRoom);
        chart.add(label);
        for (std::size_t place = 0; place < swatches; ++place) {
            chart.addRectangle(end + Point{5 + 10.0 * place, -4.5}, 9, 9,
                               rowColours[row * swatches + place]);
        }
    }
    const double below = grid.corner.y + pitch * rows.size() + 5;
    label.upwards = true;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        label.at = {grid.centreOf(0, column).x + 4, below};
        label.text = shortened(columns[column], mostNameRoom);
        chart.add(label);
    }
    grid.bottom = below + roomForNames(columns);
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
    if (low < 0 && low == -high) {
        limit.at.x -= width / 2;
        limit.text = "0";
        limit.anchor = Chart::Anchor::Middle;
        chart.add(limit);
    }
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
