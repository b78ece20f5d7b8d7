#include "core/charts/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <numbers>
#include <span>

namespace juxta {
namespace {

constexpr double slack = 1e-9;
constexpr double tickLength = 4;

void drawStretch(Chart& chart, const Frame& frame, std::span<const Series::Value> values,
                 const Style& style) {
    Chart::Line line{.colour = style.colour, .width = style.width, .dashes = style.dashes};
    Chart::Area band{.colour = style.colour, .opacity = 0.2};
    for (const Series::Value& value : values) {
        line.points.push_back(frame.at(value.x, value.mean));
        band.points.push_back(frame.at(value.x, value.most));
        band.points.insert(band.points.begin(), frame.at(value.x, value.least));
    }
    const bool varies =
        std::ranges::any_of(values, [](const auto& value) { return value.most > value.least; });
    if (values.size() > 1) {
        if (varies) {
            chart.add(band);
        }
        chart.add(line);
    } else if (varies) {
        chart.add(Chart::Line{.points = band.points, .colour = style.colour});
    }
    for (const Point point : line.points) {
        if (style.marker != Marker::None) {
            drawMarker(chart, point, style);
        } else if (values.size() == 1) {
            line.points = {{point.x - 14, point.y}, {point.x + 14, point.y}};
            chart.add(line);
            return;
        }
    }
}

} // namespace

Axis Axis::around(const std::vector<double>& values, int mostSteps, std::string title) {
    std::vector<double> finite = values;
    std::erase_if(finite, [](double value) { return !std::isfinite(value); });
    if (finite.empty()) {
        finite = {0.5, 1};
    }
    const auto [least, most] = std::ranges::minmax(finite);
    const double rough = std::max((most - least) / mostSteps, 0.001);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    constexpr std::array multiples = {1.0, 2.0, 5.0, 10.0};
    const double step = power * *std::ranges::lower_bound(multiples, rough / power - slack);
    const double high = step * std::ceil(most / step - slack);
    return {.low = std::min(step * std::floor(least / step + slack), high - step),
            .high = high,
            .step = step,
            .title = std::move(title)};
}

std::vector<double> Axis::ticks() const {
    std::vector<double> result;
    for (auto n = std::lround(std::ceil(low / step - slack)); n * step <= high + slack; ++n) {
        result.push_back(n * step);
    }
    return result;
}

std::string Axis::label(double tick) const {
    const int decimals = static_cast<int>(std::ceil(-std::log10(step) - slack));
    return std::format("{:.{}f}", tick, std::max(0, decimals));
}

void drawXAxis(Chart& chart, const Frame& frame) {
    const Point left = frame.at(frame.x.low, frame.y.low);
    const Colour colour = chart.theme.muted;
    chart.add(Chart::Line{.points = {left, {left.x + frame.width, left.y}}, .colour = colour});
    for (const double tick : frame.x.ticks()) {
        const Point at = frame.at(tick, frame.y.low);
        chart.add(Chart::Line{.points = {at, {at.x, at.y + tickLength}}, .colour = colour});
        chart.add(Chart::Text{.at = {at.x, at.y + 17},
                              .text = frame.x.label(tick),
                              .colour = colour,
                              .size = 11,
                              .anchor = Chart::Anchor::Middle});
    }
    if (!frame.x.title.empty()) {
        chart.add(Chart::Text{.at = {left.x + frame.width / 2, left.y + 35},
                              .text = frame.x.title,
                              .colour = chart.theme.text,
                              .anchor = Chart::Anchor::Middle});
    }
}

void drawYAxis(Chart& chart, const Frame& frame) {
    for (const double tick : frame.y.ticks()) {
        const Point at = frame.at(frame.x.low, tick);
        chart.add(Chart::Line{
            .points = {at, {at.x + frame.width, at.y}}, .colour = chart.theme.faint, .width = 0.6});
        chart.add(Chart::Text{.at = {at.x - 6, at.y + 4},
                              .text = frame.y.label(tick),
                              .colour = chart.theme.muted,
                              .size = 11,
                              .anchor = Chart::Anchor::End});
    }
    chart.add(Chart::Text{.at = {frame.corner.x - 14 - roomFor(frame.y.label(frame.y.high), 11),
                                 frame.corner.y + frame.height / 2},
                          .text = frame.y.title,
                          .colour = chart.theme.text,
                          .anchor = Chart::Anchor::Middle,
                          .upwards = true});
}

void drawMarker(Chart& chart, Point centre, const Style& style) {
    struct Shape {
        int corners;
        double radius;
        double turn;
    };
    // In the order of Marker, and of about equal weight.
    constexpr std::array<Shape, 5> shapes = {
        {{0, 0, 0}, {20, 3.6, 0}, {4, 4.4, 0.5}, {4, 4.6, 0}, {3, 5, 0}}};
    const Shape& shape = shapes[static_cast<int>(style.marker)];
    const auto fill = [&](double radius, Colour colour) {
        Chart::Area area{.colour = colour};
        for (int corner = 0; corner < shape.corners; ++corner) {
            const double angle = 2 * std::numbers::pi * (corner + shape.turn) / shape.corners;
            area.points.push_back(
                {centre.x + radius * std::sin(angle), centre.y - radius * std::cos(angle)});
        }
        chart.add(area);
    };
    if (style.marker == Marker::None) {
        return;
    }
    fill(shape.radius, style.colour);
    if (style.hollow) {
        fill(shape.radius - 1.2 / std::cos(std::numbers::pi / shape.corners),
             chart.theme.background);
    }
}

void drawSeries(Chart& chart, const Frame& frame, const Series& series) {
    const auto isGap = [](const Series::Value& value) { return std::isnan(value.mean); };
    const auto last = series.values.end();
    for (auto begin = series.values.begin(); begin != last;) {
        const auto end = std::find_if(begin, last, isGap);
        drawStretch(chart, frame, {begin, end}, series.style);
        begin = std::find_if_not(end, last, isGap);
    }
}

double drawLegend(Chart& chart, Point start, double right, const std::vector<Series>& entries) {
    constexpr double sample = 26;
    constexpr double rowHeight = 19;
    Point at = start;
    for (const auto& [label, style, values] : entries) {
        const double room = sample + 6 + roomFor(label, 12);
        if (at.x + room > right && at.x > start.x) {
            at = {start.x, at.y + rowHeight};
        }
        chart.add(Chart::Line{.points = {{at.x, at.y - 4}, {at.x + sample, at.y - 4}},
                              .colour = style.colour,
                              .width = style.width,
                              .dashes = style.dashes});
        drawMarker(chart, {at.x + sample / 2, at.y - 4}, style);
        chart.add(Chart::Text{
            .at = {at.x + sample + 6, at.y}, .text = label, .colour = chart.theme.text});
        at.x += room + 16;
    }
    return at.y + rowHeight;
}

} // namespace juxta
