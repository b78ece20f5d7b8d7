#include "core/charts/heat_map.h"

#include "core/charts/keys.h"
#include "core/spatial/rings.h"

#include <array>

namespace juxta {
namespace {

/// From blue to red, which every common colour-vision deficiency tells apart. Zero is close to the
/// background.
Colour diverging(double share, const ChartTheme& theme) {
    const std::array<Colour, 5> stops =
        theme.background == darkTheme.background
            ? std::array<Colour, 5>{0x7fbfff, 0x33689e, 0x262b33, 0xa84a3a, 0xff9273}
            : std::array<Colour, 5>{0x1f5fa8, 0x85b5db, 0xf3f4f6, 0xee9a7c, 0xb01c2e};
    const double at = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(at), stops.size() - 2);
    return blend(stops[below], stops[below + 1], at - below);
}

void addMark(Chart& chart, Point centre, Colour colour) {
    chart.add(Chart::Area{.points = circleAround(centre, 2.2), .colour = colour});
}

void addStroke(Chart& chart, Point centre) {
    chart.add(Chart::Line{.points = {centre + Point{-4, 4}, centre + Point{4, -4}},
                          .colour = chart.theme.muted});
}

} // namespace

Chart heatMapChart(const HeatMap& map, const ChartTheme& theme) {
    Chart chart{.theme = theme, .title = map.title};
    const double room = paneWidth - 2 * chartMargin - roomForNames(map.rows) - 18;
    const double pitch =
        std::clamp(std::floor(room / std::max<std::size_t>(map.columns.size(), 1)), 13.0, 36.0);
    const LabelledGrid grid = drawLabelledGrid(chart, map.rows, map.columns, map.rowColours, pitch);

    bool anyMissing = false;
    for (const HeatMap::Square& square : map.squares) {
        const Point centre = grid.centreOf(square.row, square.column);
        if (std::isnan(square.value)) {
            anyMissing = true;
            addStroke(chart, centre);
        } else {
            const double share = square.value / map.limit;
            const double side = pitch - 1;
            chart.addRectangle(centre - Point{side, side} * 0.5, side, side,
                               diverging(0.5 + share / 2, theme));
            if (square.marked) {
                addMark(chart, centre, std::abs(share) > 0.7 ? theme.background : theme.text);
            }
        }
        chart.spots.push_back({.outline = grid.squareOf(square.row, square.column),
                               .tip = square.tip,
                               .item = square.item});
    }

    const double top = grid.bottom + 10;
    drawColourKey(chart, {chartMargin, top}, map.valueTitle, -map.limit, map.limit,
                  [&](double share) { return diverging(share, theme); });
    Point key{chartMargin + std::max(120.0, roomFor(map.valueTitle, labelSize)) + 24, top + 24};
    const auto explain = [&](const std::string& text) {
        chart.add(Chart::Text{
            .at = key + Point{10, 4}, .text = text, .colour = theme.text, .size = labelSize});
        key.y += 16;
    };
    addMark(chart, key, theme.text);
    explain(map.markTitle);
    if (anyMissing) {
        addStroke(chart, key);
        explain(map.missingTitle);
    }
    endWithNote(chart, top + 64, map.note);
    return chart;
}

} // namespace juxta
