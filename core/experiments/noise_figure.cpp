#include "core/experiments/figure_parts.h"

#include <format>

namespace juxta {
namespace {

using enum Chart::Anchor;

constexpr double square = 27;
constexpr double labelRoom = 44;
constexpr double colourBarRoom = 50;

std::string shown(double value, int decimals) {
    return std::isnan(value) ? "–" : std::format("{:.{}f}", value, decimals);
}

void label(Chart& chart, Point at, const std::string& text, Chart::Anchor anchor) {
    chart.add(Chart::Text{
        .at = at, .text = text, .colour = chart.theme.muted, .size = 10, .anchor = anchor});
}

/// False edges run to the right and missing ones down, from the clean corner.
void drawGrid(Chart& chart, Point corner, double share, const std::vector<double>& levels,
              const std::vector<Repeats>& rows, const Axis& scale) {
    const auto offsetOf = [&](double level) {
        return square * (std::ranges::find(levels, level) - levels.begin());
    };
    for (const Repeats& row : rows) {
        if (row.baseline || row.condition.share != share) {
            continue;
        }
        const Point at = {corner.x + offsetOf(row.condition.falseEdges),
                          corner.y + offsetOf(row.condition.missingEdges)};
        const double points = 100 * row.spread(&Assessment::testAp).mean;
        if (std::isnan(points)) {
            chart.addRectangle(at, square - 1, square - 1,
                               blend(chart.theme.background, chart.theme.faint, 0.5));
            continue;
        }
        const double position = scale.shareOf(points);
        chart.addRectangle(at, square - 1, square - 1, viridis(position));
        chart.add(Chart::Text{.at = {at.x + square / 2 - 0.5, at.y + square / 2 + 3},
                              .text = shown(points, points < 99.95 ? 1 : 0),
                              .colour = position > 0.5 ? 0x000000U : 0xffffffU,
                              .size = 10,
                              .anchor = Middle});
    }
    const double side = square * levels.size();
    for (const double level : levels) {
        label(chart, {corner.x + offsetOf(level) + square / 2, corner.y + side + 12},
              std::format("{}", level), Middle);
    }
    chart.add(Chart::Text{.at = {corner.x + side / 2, corner.y - 7},
                          .text = std::format("{} held out", share),
                          .colour = chart.theme.text,
                          .anchor = Middle});
    chart.add(Chart::Text{.at = {corner.x + side / 2, corner.y + side + 29},
                          .text = "False edges",
                          .colour = chart.theme.text,
                          .size = 11,
                          .anchor = Middle});
}

void drawMissingAxis(Chart& chart, Point corner, const std::vector<double>& levels) {
    for (std::size_t index = 0; index < levels.size(); ++index) {
        label(chart, {corner.x - 5, corner.y + square * (index + 0.5) + 3},
              std::format("{}", levels[index]), End);
    }
    chart.add(Chart::Text{.at = {corner.x - 34, corner.y + square * levels.size() / 2},
                          .text = "Missing edges",
                          .colour = chart.theme.text,
                          .size = 11,
                          .anchor = Middle,
                          .upwards = true});
}

void drawColourBar(Chart& chart, Point corner, double height, const Axis& scale) {
    constexpr int slices = 48;
    for (int slice = 0; slice < slices; ++slice) {
        // Each reaches the bottom, so that no seam shows between them.
        const double down = height * slice / slices;
        chart.addRectangle({corner.x, corner.y + down}, 10,
                           std::min(height - down, 2 * height / slices),
                           viridis(1 - (slice + 0.5) / slices));
    }
    for (const double tick : scale.ticks()) {
        label(chart, {corner.x + 14, corner.y + height * (1 - scale.shareOf(tick)) + 3.5},
              scale.label(tick), Start);
    }
}

double drawGrids(Chart& chart, double top, const Sweep& sweep) {
    const SweepPlan& plan = sweep.plan;
    const std::vector<Repeats> rows = summarise(sweep);
    std::vector<double> values = {95, 100};
    for (const Repeats& row : rows) {
        values.push_back(row.baseline ? NAN : 100 * row.spread(&Assessment::testAp).mean);
    }
    const Axis scale = Axis::around(values, 6);
    const double side = square * plan.noiseLevels.size();
    const double step = std::max(side, 90.0) + 13;
    const double left = figureMargin + labelRoom;
    const auto perRow = static_cast<std::size_t>((chart.width - left - colourBarRoom) / step);
    Point corner = {left, top + 22};
    drawColourBar(chart, {left + step * std::min(perRow, plan.shares.size()) + 4, corner.y},
                  std::max(side - 1, 70.0), scale);
    for (std::size_t index = 0; index < plan.shares.size(); ++index) {
        if (index > 0 && index % perRow == 0) {
            corner = {left, corner.y + side + 64};
        }
        if (index % perRow == 0) {
            drawMissingAxis(chart, corner, plan.noiseLevels);
        }
        drawGrid(chart, corner, plan.shares[index], plan.noiseLevels, rows, scale);
        corner.x += step;
    }
    return corner.y + side + 34;
}

/// Of the shares from `first` to before `end`.
double drawTable(Chart& chart, double top, const Sweep& sweep,
                 const std::vector<NoiseTolerance>& table, std::size_t first, std::size_t end) {
    constexpr double rowHeight = 21;
    const std::vector<double>& shares = sweep.plan.shares;
    const auto rightOf = [&](std::size_t share) { return 354.0 + 155 * (share - first); };
    double y = top;
    const auto rule = [&](double width) {
        chart.add(Chart::Line{.points = {{figureMargin, y}, {rightOf(end - 1) + 10, y}},
                              .colour = chart.theme.text,
                              .width = width});
    };
    const auto row = [&](const std::string& name, bool bold, const auto& cell) {
        Chart::Text text{.at = {figureMargin + 4, y + 15},
                         .text = name,
                         .colour = chart.theme.text,
                         .bold = bold};
        chart.add(text);
        text.anchor = End;
        text.bold = false;
        for (std::size_t share = first; share < end; ++share) {
            text.at.x = rightOf(share);
            text.text = cell(share);
            chart.add(text);
        }
        y += rowHeight;
    };
    rule(1);
    row("Share held out", false, [&](std::size_t at) { return std::format("{}", shares[at]); });
    rule(0.5);
    for (std::size_t start = 0; start < table.size(); start += shares.size()) {
        row(table[start].label, !table[start].published, [&](std::size_t at) {
            const NoiseTolerance& entry = table[start + at];
            return std::format("{} ({})", shown(entry.drop, 2), shown(entry.mean, 2));
        });
        if (start == 0) {
            row("… its mean near AP", false,
                [&](std::size_t at) { return "(" + shown(table[at].nearMean, 2) + ")"; });
        }
    }
    rule(1);
    return y;
}

} // namespace

double drawNoise(Chart& chart, double top, const Sweep& sweep, bool published) {
    constexpr std::size_t sharesPerTable = 5;
    const SweepPlan& plan = sweep.plan;
    drawPanelTitle(chart, {figureMargin, top + 12}, 'A',
                   std::format("{} of {} under noise, in %", scoreName(sweep, &Assessment::testAp),
                               plan.variants.front().label));
    double bottom = drawGrids(chart, top + 24, sweep) + 28;
    drawPanelTitle(chart, {figureMargin, bottom}, 'B',
                   std::format("Drop in AP from noise {} to {} of both kinds, in points (and the "
                               "mean of the grid)",
                               plan.noiseLevels.front(), plan.noiseLevels.back()));
    const std::vector<NoiseTolerance> table = noiseTolerance(sweep, published);
    for (std::size_t first = 0; first < plan.shares.size(); first += sharesPerTable) {
        bottom = drawTable(chart, bottom + 12, sweep, table, first,
                           std::min(first + sharesPerTable, plan.shares.size()));
    }
    return bottom + 4;
}

} // namespace juxta
