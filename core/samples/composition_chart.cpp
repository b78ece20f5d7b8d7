#include "core/samples/composition_chart.h"

#include "core/charts/keys.h"
#include "core/charts/plot.h"
#include "core/spatial/rings.h"

#include <format>

namespace juxta {
namespace {

constexpr double rowHeight = 30;
constexpr double plotWidth = 250;
constexpr double fdrWidth = 62;

Style styleOf(bool second) {
    return {.colour = paletteColour(second ? 1 : 0),
            .width = 2,
            .marker = second ? Marker::Diamond : Marker::Circle};
}

std::string fdrText(double fdr) {
    if (std::isnan(fdr)) {
        return "–";
    }
    return fdr < 0.001 ? "< 0.001" : shortNumber(fdr);
}

/// The first group lies above the line at `y`, and the second beneath.
void drawSamples(Chart& chart, const Frame& frame, double y, const GroupComparison& comparison,
                 const GroupDifference& type) {
    const auto placeOf = [&](double share, bool second) {
        return Point{frame.at(100 * share, 0).x, y + (second ? 6 : -6)};
    };
    for (const bool second : {false, true}) {
        if (const double mean = second ? type.secondMean : type.firstMean; !std::isnan(mean)) {
            const Point at = placeOf(mean, second);
            chart.add(Chart::Line{.points = {at - Point{0, 7}, at + Point{0, 7}},
                                  .colour = styleOf(second).colour,
                                  .width = 2});
        }
    }
    for (std::size_t sample = 0; sample < type.values.size(); ++sample) {
        if (std::isnan(type.values[sample])) {
            continue;
        }
        const bool second = sample >= comparison.firstCount;
        const Point at = placeOf(type.values[sample], second);
        drawMarker(chart, at, styleOf(second));
        chart.spots.push_back(
            {.outline = circleAround(at, 5),
             .tip = std::format("{} ({})\n{}: {:.1f}% of cells", comparison.samples[sample],
                                second ? comparison.secondName : comparison.firstName,
                                comparison.types[type.type], 100 * type.values[sample]),
             .item = static_cast<std::size_t>(type.type)});
    }
}

} // namespace

Chart compositionChart(const GroupComparison& comparison, const ChartTheme& theme) {
    Chart chart{.theme = theme, .title = "Cell types in each sample"};
    double names = 40;
    std::vector<double> percentages{0, 1};
    for (const GroupDifference& type : comparison.composition) {
        names = std::max(names, roomFor(comparison.types[type.type], labelSize));
        for (const float share : type.values) {
            percentages.push_back(100 * share);
        }
    }
    const double left = chartMargin + names + 10;
    const double right = left + plotWidth + fdrWidth;
    chart.width = right + chartMargin;
    chart.add(Chart::Text{.at = {chartMargin, chartMargin + 12},
                          .text = chart.title,
                          .colour = theme.text,
                          .size = 13,
                          .bold = true});
    if (comparison.composition.empty()) {
        endWithNote(chart, chartMargin + 34, "The cells have no types.");
        return chart;
    }
    const double top = drawLegend(chart, {chartMargin, chartMargin + 34}, right,
                                  {{.label = comparison.firstName, .style = styleOf(false)},
                                   {.label = comparison.secondName, .style = styleOf(true)}});
    const Frame frame{.corner = {left, top},
                      .width = plotWidth,
                      .height = rowHeight * comparison.composition.size() + 4,
                      .x = Axis::around(percentages, 5, "Share of the sample's typed cells (%)")};
    const auto addLabel = [&](Point end, std::string text, Colour colour, bool bold) {
        chart.add(Chart::Text{.at = end,
                              .text = std::move(text),
                              .colour = colour,
                              .size = labelSize,
                              .anchor = Chart::Anchor::End,
                              .bold = bold});
    };
    addLabel({right, top}, "FDR", theme.muted, false);
    double y = top + rowHeight / 2;
    for (const GroupDifference& type : comparison.composition) {
        chart.add(Chart::Line{
            .points = {{left, y}, {left + plotWidth, y}}, .colour = theme.faint, .width = 0.5});
        addLabel({left - 10, y + 4}, comparison.types[type.type], theme.text, false);
        addLabel({right, y + 4}, fdrText(type.fdr), theme.text, type.fdr <= 0.05);
        drawSamples(chart, frame, y, comparison, type);
        y += rowHeight;
    }
    drawXAxis(chart, frame);
    endWithNote(chart, top + frame.height + 56,
                "Each dot is a sample, and each bar a group's mean. " +
                    (comparison.obstacle.empty() ? "The test is across samples, not cells."
                                                 : comparison.obstacle));
    return chart;
}

} // namespace juxta
