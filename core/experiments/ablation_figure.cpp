#include "core/experiments/figure_parts.h"

#include <format>

namespace juxta {
namespace {

constexpr double labelRoom = 172;
constexpr double gap = 18;

double baselineOf(const Frame& frame, std::size_t variant) {
    return frame.at(0, variant + 0.5).y;
}

void drawDots(Chart& chart, Frame frame, const Sweep& sweep, const std::vector<Spread>& spreads) {
    std::vector<double> values;
    for (const Spread& spread : spreads) {
        values.insert(values.end(), {spread.least, spread.most});
    }
    frame.x = Axis::around(values, frame.width < 200 ? 2 : 5);
    // The ends have no label, which would meet that of the next panel.
    const double padding = std::min(0.12 * (frame.x.high - frame.x.low), frame.x.step / 2);
    frame.x.low -= padding;
    frame.x.high += padding;
    drawXAxis(chart, frame);
    const auto xOf = [&](double value) { return frame.at(value, 0).x; };
    if (!std::isnan(spreads.front().mean)) {
        const double x = xOf(spreads.front().mean);
        chart.add(Chart::Line{.points = {{x, frame.corner.y}, {x, frame.corner.y + frame.height}},
                              .colour = styleOf(sweep.plan.variants.front(), chart.theme).colour,
                              .width = 0.8,
                              .dashes = {3, 3}});
    }
    for (std::size_t variant = 0; variant < spreads.size(); ++variant) {
        const double y = baselineOf(frame, variant);
        chart.add(Chart::Line{.points = {{frame.corner.x, y}, {frame.corner.x + frame.width, y}},
                              .colour = chart.theme.faint,
                              .width = 0.5});
        if (const Spread& spread = spreads[variant]; !std::isnan(spread.mean)) {
            const Style style = styleOf(sweep.plan.variants[variant], chart.theme);
            if (spread.most > spread.least) {
                chart.add(Chart::Line{.points = {{xOf(spread.least), y}, {xOf(spread.most), y}},
                                      .colour = style.colour,
                                      .width = 1.6});
            }
            drawMarker(chart, {xOf(spread.mean), y}, style);
        }
    }
}

void drawNames(Chart& chart, const Frame& frame, const std::vector<Variant>& variants) {
    for (std::size_t variant = 0; variant < variants.size(); ++variant) {
        chart.add(Chart::Text{.at = {frame.corner.x - 12, baselineOf(frame, variant) + 4},
                              .text = variants[variant].label,
                              .colour = chart.theme.text,
                              .size = 11,
                              .anchor = Chart::Anchor::End,
                              .bold = variant == 0});
    }
}

/// A panel for each share, between `corner` and `right`.
double drawScore(Chart& chart, Point corner, double right, const Sweep& sweep,
                 double Assessment::* field) {
    constexpr std::size_t mostPerRow = 5;
    const SweepPlan& plan = sweep.plan;
    const std::vector<Repeats> rows = summarise(sweep);
    const std::size_t perRow = std::min(mostPerRow, plan.shares.size());
    const double left = corner.x + labelRoom;
    const double step = (right - left + gap) / perRow;
    drawPanelTitle(chart, {corner.x, corner.y + 12}, field == &Assessment::testAp ? 'A' : 'B',
                   scoreName(sweep, field));
    // The longer title of a run that saw positions needs a line of its own.
    const double top = corner.y + (plan.model.usePosition ? 38 : 20);
    const auto variants = static_cast<double>(plan.variants.size());
    Frame frame{.width = step - gap,
                .height = variants * (perRow == 1 ? 28 : 17),
                .y = {.low = variants, .high = 0}};
    for (std::size_t index = 0; index < plan.shares.size(); ++index) {
        const std::size_t line = index / perRow;
        frame.corner = {left + step * (index % perRow), top + (frame.height + 48) * line};
        if (index % perRow == 0) {
            drawNames(chart, frame, plan.variants);
        }
        chart.add(Chart::Text{.at = {frame.corner.x + frame.width / 2, frame.corner.y - 8},
                              .text = std::format("{} held out", plan.shares[index]),
                              .colour = chart.theme.text,
                              .anchor = Chart::Anchor::Middle});
        std::vector<Spread> spreads;
        for (const Repeats& row : rows) {
            if (!row.baseline && row.condition.share == plan.shares[index]) {
                spreads.push_back(row.spread(field));
            }
        }
        drawDots(chart, frame, sweep, spreads);
    }
    return frame.corner.y + frame.height + 22;
}

} // namespace

double drawAblation(Chart& chart, double top, const Sweep& sweep) {
    const bool sideBySide = sweep.plan.shares.size() == 1;
    const double right = chart.width - figureMargin;
    const double bottom = drawScore(chart, {figureMargin, top}, sideBySide ? right / 2 : right,
                                    sweep, &Assessment::testAp);
    return drawScore(
        chart, sideBySide ? Point{right / 2 + figureMargin, top} : Point{figureMargin, bottom + 10},
        right, sweep, &Assessment::nearAp);
}

} // namespace juxta
