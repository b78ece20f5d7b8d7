#include "core/experiments/figure_parts.h"

#include <format>

namespace juxta {
namespace {

constexpr double paperShare = 0.7;
constexpr double panelHeight = 320;

Series::Value valueAt(double x, const Spread& spread) {
    return {.x = x, .mean = spread.mean, .least = spread.least, .most = spread.most};
}

Style styleOf(const Repeats& row, const Sweep& sweep, const ChartTheme& theme) {
    const std::vector<Variant>& variants = sweep.plan.variants;
    if (!row.baseline) {
        return styleOf(variants[row.condition.variant], theme);
    }
    const std::array<std::vector<double>, 3> dashes = {{{}, {7, 3}, {7, 2.5, 1.5, 2.5}}};
    return {.colour = theme.muted,
            .width = 1.1,
            .dashes = dashes[(row.condition.variant - variants.size()) % dashes.size()]};
}

/// A series for each variant, and then for each baseline.
std::vector<Series> byShare(const Sweep& sweep, const std::vector<Repeats>& rows,
                            double Assessment::* field, const ChartTheme& theme) {
    const std::vector<double>& shares = sweep.plan.shares;
    std::vector<Series> all;
    for (const Repeats& row : rows) {
        all.resize(std::max(all.size(), row.condition.variant + 1));
        Series& series = all[row.condition.variant];
        if (series.values.empty()) {
            series = {.label = row.label, .style = styleOf(row, sweep, theme)};
            series.values.resize(shares.size(), valueAt(0, {}));
        }
        series.values[std::ranges::find(shares, row.condition.share) - shares.begin()] =
            valueAt(row.condition.share, row.spread(field));
    }
    return all;
}

Series byEpoch(const Repeats& row, Style style, double epochs) {
    style.marker = Marker::None;
    Series series{.style = style};
    if (row.baseline) {
        const Spread level = Spread::of({row.spread(&Assessment::testAp).mean});
        series.values = {valueAt(0, level), valueAt(epochs, level)};
    }
    for (std::size_t epoch = 0; !row.baseline; ++epoch) {
        std::vector<double> values;
        for (const std::vector<double>& curve : row.curves) {
            if (epoch < curve.size()) {
                values.push_back(curve[epoch]);
            }
        }
        if (values.empty()) {
            break;
        }
        series.values.push_back(valueAt(epoch + 1, Spread::of(values)));
    }
    return series;
}

std::vector<Series> publishedSeries(const Sweep& sweep) {
    constexpr std::array<Colour, 3> colours = {0xd55e00, 0xcc79a7, 0x009e73};
    constexpr std::array markers = {Marker::Circle, Marker::Diamond, Marker::Triangle};
    std::vector<Series> all;
    for (const PublishedModel& model : publishedFor(sweep)) {
        Series series{.label = model.label,
                      .style = {.colour = colours[all.size()],
                                .width = 1.3,
                                .dashes = {1.5, 2.5},
                                .marker = markers[all.size()],
                                .hollow = true}};
        for (const double share : sweep.plan.shares) {
            if (const double ap = publishedAt(model.testAp, share); !std::isnan(ap)) {
                series.values.push_back(valueAt(share, Spread::of({ap})));
            }
        }
        all.push_back(std::move(series));
    }
    return all;
}

void drawPanel(Chart& chart, Frame frame, const std::vector<Series>& all,
               const std::string& title) {
    std::vector<double> values = {0.5, 1};
    for (const Series& series : all) {
        for (const Series::Value& value : series.values) {
            values.push_back(value.least);
        }
    }
    frame.y = Axis::around(values, 7, title);
    // A score just under chance is not worth a whole step of the axis.
    frame.y.low = std::max(frame.y.low, Spread::of(values).least - 0.01);
    drawYAxis(chart, frame);
    drawXAxis(chart, frame);
    for (std::size_t index = all.size(); index-- > 0;) {
        drawSeries(chart, frame, all[index]);
    }
}

} // namespace

double drawShares(Chart& chart, double top, const Sweep& sweep, bool published) {
    const std::vector<Repeats> rows = summarise(sweep);
    const double column = (chart.width - figureMargin) / 3;
    const auto panel = [&](int index, const std::string& title, const Axis& x) {
        const double left = figureMargin + index * column;
        drawPanelTitle(chart, {left, top + 12}, static_cast<char>('A' + index), title);
        return Frame{
            .corner = {left + 48, top + 32}, .width = column - 72, .height = panelHeight, .x = x};
    };

    const double share = std::ranges::min(
        sweep.plan.shares, {}, [](double other) { return std::abs(other - paperShare); });
    std::size_t epochs = std::max(5, sweep.plan.model.model.epochs);
    for (const Repeats& row : rows) {
        for (const std::vector<double>& curve : row.curves) {
            epochs = std::max(epochs, curve.size());
        }
    }
    Axis epochAxis = Axis::around({0, static_cast<double>(epochs)}, 6, "Epoch");
    epochAxis.high = epochs;
    std::vector<Series> curves;
    for (const Repeats& row : rows) {
        if (row.condition.share == share) {
            curves.push_back(byEpoch(row, styleOf(row, sweep, chart.theme), epochAxis.high));
        }
    }
    const std::string heldOut = scoreName(sweep, &Assessment::testAp);
    drawPanel(chart, panel(0, std::format("Training, with {} held out", share), epochAxis), curves,
              heldOut);

    const Axis shareAxis{.step = 0.1, .title = "Share of edges held out"};
    const std::vector<Series> ours = byShare(sweep, rows, &Assessment::testAp, chart.theme);
    const std::vector<Series> theirs = published ? publishedSeries(sweep) : std::vector<Series>();
    std::vector<Series> both = ours;
    both.insert(both.end(), theirs.begin(), theirs.end());
    drawPanel(chart, panel(1, "Against random pairs", shareAxis), both, heldOut);
    drawPanel(chart, panel(2, "Against nearby pairs", shareAxis),
              byShare(sweep, rows, &Assessment::nearAp, chart.theme),
              scoreName(sweep, &Assessment::nearAp));

    double baseline = top + 32 + panelHeight + 64;
    const auto legend = [&](const std::string& heading, const std::vector<Series>& entries) {
        chart.add(Chart::Text{.at = {figureMargin, baseline},
                              .text = heading,
                              .colour = chart.theme.text,
                              .bold = true});
        baseline =
            drawLegend(chart, {figureMargin + 118, baseline}, chart.width - figureMargin, entries);
    };
    legend("Measured here", ours);
    if (published) {
        legend("Published", theirs);
    }
    return baseline - 12;
}

} // namespace juxta
