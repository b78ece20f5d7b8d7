#include "core/charts/keys.h"
#include "core/charts/plot.h"
#include "core/results/signalling_charts.h"
#include "core/spatial/rings.h"

#include <format>
#include <numeric>

namespace juxta {
namespace {

/// As many as can be told apart.
constexpr std::size_t mostCurves = 8;

/// The centre's own type and those that stray farthest from 1, in the order of the types.
std::vector<std::size_t> typesToDraw(const Matrix& ratios, std::size_t centre) {
    std::vector<double> straying(ratios.rows);
    for (std::size_t type = 0; type < ratios.rows; ++type) {
        for (const float ratio : ratios[type]) {
            straying[type] += std::isfinite(ratio) ? std::abs(ratio - 1) : 0;
        }
    }
    straying[centre] = std::numeric_limits<double>::infinity();
    std::vector<std::size_t> types(ratios.rows);
    std::iota(types.begin(), types.end(), 0);
    std::ranges::stable_sort(types, std::greater(),
                             [&](std::size_t type) { return straying[type]; });
    types.resize(std::min(types.size(), mostCurves));
    std::ranges::sort(types);
    return types;
}

} // namespace

Chart coOccurrenceChart(const SignallingResult& result, std::size_t centre, const std::string& unit,
                        std::span<const Colour> colours, const ChartTheme& theme) {
    const std::vector<std::string>& names = result.types.names;
    const auto& [limits, allRatios] = result.coOccurrence;
    Chart chart{.width = paneWidth - 40,
                .theme = theme,
                .title = "Types around " + shortened(names[centre], mostNameRoom)};
    if (centre >= allRatios.size() ||
        std::ranges::none_of(allRatios[centre].values, [](float x) { return std::isfinite(x); })) {
        return messageChart(chart.title, "No cell of this type has another cell near it.", theme);
    }
    const Matrix& ratios = allRatios[centre];
    const std::vector<std::size_t> types = typesToDraw(ratios, centre);
    std::vector<Series> curves;
    std::vector<double> heights = {0, 1.2};
    for (const std::size_t type : types) {
        Series curve{.label = shortened(names[type], mostNameRoom),
                     .style = {.colour = colours[type],
                               .marker = static_cast<Marker>(1 + curves.size() % 4),
                               .hollow = curves.size() >= 4}};
        for (std::size_t band = 0; band < ratios.columns; ++band) {
            const double ratio = std::isfinite(ratios[type][band]) ? ratios[type][band] : NAN;
            curve.values.push_back(
                {std::midpoint(limits[band], limits[band + 1]), ratio, ratio, ratio});
            heights.push_back(ratio);
        }
        curves.push_back(std::move(curve));
    }

    Frame frame{.corner = {58, drawTitle(chart) + 8},
                .width = chart.width - 58 - 2 * chartMargin,
                .height = 250,
                .x = Axis::around({0, limits.back()}, 8, std::format("Distance ({})", unit)),
                .y = Axis::around(heights, 6, "Times as common as around any cell")};
    frame.x.high = limits.back();
    drawYAxis(chart, frame);
    drawXAxis(chart, frame);
    chart.add(Chart::Line{.points = {frame.at(frame.x.low, 1), frame.at(frame.x.high, 1)},
                          .colour = theme.text,
                          .dashes = {4, 3}});
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        drawSeries(chart, frame, curves[curve]);
        for (std::size_t band = 0; band < ratios.columns; ++band) {
            if (const Series::Value& value = curves[curve].values[band]; !std::isnan(value.mean)) {
                chart.spots.push_back(
                    {.outline = circleAround(frame.at(value.x, value.mean), 6),
                     .tip = std::format("{} is {:.2f} times as common at {} to {} {} from {}.",
                                        names[types[curve]], value.mean, shortNumber(limits[band]),
                                        shortNumber(limits[band + 1]), unit, names[centre]),
                     .item = types[curve]});
            }
        }
    }
    const double below = drawLegend(chart, {chartMargin, frame.corner.y + frame.height + 60},
                                    chart.width - chartMargin, curves);
    std::string note = "The dashed line is chance. Rare types give noisy curves.";
    if (types.size() < names.size()) {
        note += std::format(" Of {} types, this one and the {} farthest from chance are shown.",
                            names.size(), types.size() - 1);
    }
    endWithNote(chart, below + 2, note);
    return chart;
}

} // namespace juxta
