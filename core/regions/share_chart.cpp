#include "core/regions/share_chart.h"

#include "core/base/text.h"
#include "core/charts/keys.h"

#include <format>

namespace juxta {
namespace {

constexpr double pitch = 28;
constexpr double barHeight = 10;
constexpr double longestBar = 220;
constexpr double numberRoom = 44;

/// The first side in the text's colour, and the second faint, as types have colours of their own.
Colour colourOf(std::size_t side, const ChartTheme& theme) {
    return side == 0 ? theme.text : blend(theme.muted, theme.background, 0.45);
}

std::string tipFor(const std::string& name, const TypeDifference& type,
                   const RegionComparison& comparison) {
    return std::format("{}: {} in {}, {} in {}.{}", name, counted(type.cells[0], "cell"),
                       comparison.sides[0].name, withCommas(type.cells[1]),
                       comparison.sides[1].name,
                       std::isnan(type.fdr) ? "" : std::format(" FDR {:.2g}.", type.fdr));
}

} // namespace

Chart shareChart(const RegionComparison& comparison, std::span<const std::string> types,
                 std::span<const Colour> colours, const ChartTheme& theme) {
    std::vector<std::size_t> shown;
    std::vector<std::string> names;
    std::vector<Colour> swatches;
    double largest = 1e-9;
    for (std::size_t code = 0; code < comparison.types.size(); ++code) {
        const TypeDifference& type = comparison.types[code];
        if (type.cells[0] + type.cells[1] > 0) {
            shown.push_back(code);
            names.push_back(types[code]);
            swatches.push_back(colours[code]);
            largest = std::max({largest, type.shares[0], type.shares[1]});
        }
    }
    Chart chart{.theme = theme, .title = "Share of cells of each type"};
    const LabelledGrid grid = drawLabelledGrid(chart, names, {}, swatches, pitch);
    chart.width = std::max(chart.width, grid.corner.x + longestBar + numberRoom + chartMargin);
    for (std::size_t row = 0; row < shown.size(); ++row) {
        const TypeDifference& type = comparison.types[shown[row]];
        const double top = grid.corner.y + pitch * row;
        for (const std::size_t side : {0, 1}) {
            const double share = type.shares[side];
            const Point corner{grid.corner.x, top + 3 + (barHeight + 1) * side};
            const double length = longestBar * share / largest;
            chart.addRectangle(corner, length, barHeight, colourOf(side, theme));
            chart.add(Chart::Text{.at = corner + Point{length + 4, barHeight - 1},
                                  .text = std::format("{:.1f}%", 100 * share),
                                  .colour = side == 0 ? theme.text : theme.muted,
                                  .size = 10});
        }
        const double right = chart.width - 2;
        chart.spots.push_back(
            {.outline = {{2, top}, {right, top}, {right, top + pitch}, {2, top + pitch}},
             .tip = tipFor(names[row], type, comparison),
             .item = shown[row]});
    }
    double baseline = grid.bottom + 14;
    for (const std::size_t side : {0, 1}) {
        const RegionSide& region = comparison.sides[side];
        chart.addRectangle({chartMargin, baseline - 9}, 16, barHeight, colourOf(side, theme));
        baseline = chart.addParagraph(
            {.at = {chartMargin + 22, baseline},
             .text = std::format("{}: {}", region.name, counted(region.cells.size(), "cell")),
             .colour = theme.text,
             .size = labelSize},
            chart.width - chartMargin);
    }
    endWithNote(chart, baseline, "");
    return chart;
}

} // namespace juxta
