#pragma once

#include "core/charts/chart.h"

/// Axes, curves and legends, in the marks of a Chart.
namespace juxta {

struct Axis {
    double low = 0;
    double high = 1;
    double step = 0.5; ///< Its multiples are labelled
    std::string title;

    /// Ends at round numbers, in at most about `mostSteps`. Ignores values that are not finite.
    static Axis around(const std::vector<double>& values, int mostSteps, std::string title = {});

    [[nodiscard]] std::vector<double> ticks() const;
    [[nodiscard]] std::string label(double tick) const;
    [[nodiscard]] double shareOf(double value) const { return (value - low) / (high - low); }
};

struct Frame {
    Point corner; ///< Top left
    double width = 0;
    double height = 0;
    Axis x;
    Axis y;

    [[nodiscard]] Point at(double across, double up) const {
        return {corner.x + width * x.shareOf(across), corner.y + height * (1 - y.shareOf(up))};
    }
};

enum class Marker : std::uint8_t { None, Circle, Square, Diamond, Triangle };

struct Style {
    Colour colour = 0;
    double width = 1.5;
    std::vector<double> dashes;
    Marker marker = Marker::None;
    bool hollow = false;
};

struct Series {
    struct Value {
        double x = 0;
        double mean = 0;
        double least = 0;
        double most = 0;
    };
    std::string label;
    Style style;
    std::vector<Value> values; ///< A mean that is NaN leaves a gap
};

void drawXAxis(Chart& chart, const Frame& frame);
/// With faint lines across the frame.
void drawYAxis(Chart& chart, const Frame& frame);
void drawMarker(Chart& chart, Point centre, const Style& style);
/// The means as a line, on a band from the least to the most.
void drawSeries(Chart& chart, const Frame& frame, const Series& series);
/// A row of entries from `start`, continued beneath. Returns the baseline of a further row.
double drawLegend(Chart& chart, Point start, double right, const std::vector<Series>& entries);

} // namespace juxta
