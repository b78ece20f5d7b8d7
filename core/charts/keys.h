#pragma once

#include "core/charts/chart.h"

#include <functional>
#include <span>

/// The labels and keys that charts of a grid have in common.
namespace juxta {

inline constexpr double chartMargin = 10;
inline constexpr double labelSize = 11;
/// What a chart should fit where it can.
inline constexpr double paneWidth = 500;
inline constexpr double mostNameRoom = 220;
inline constexpr Colour warningColour = 0xd55e00;

struct LabelledGrid {
    Point corner; ///< Top left
    double pitch = 0;
    double bottom = 0; ///< Beneath the names of the columns

    [[nodiscard]] Point centreOf(std::size_t row, std::size_t column) const {
        return corner + Point{column + 0.5, row + 0.5} * pitch;
    }
    [[nodiscard]] std::vector<Point> squareOf(std::size_t row, std::size_t column) const;
};

/// Takes out the middle of a name that needs more room at `labelSize`.
std::string shortened(const std::string& name, double room);
/// What the longest takes in a grid, which shortens them to `mostNameRoom`.
double roomForNames(std::span<const std::string> names);

/// Across the chart's width. Returns where the picture may start.
double drawTitle(Chart& chart);
/// Says why there is nothing to draw.
Chart messageChart(const std::string& title, const std::string& message, const ChartTheme& theme);

/// Starts a chart with its title and the names of the rows and columns, and sets its width. Every
/// row has the same number of `rowColours`.
LabelledGrid drawLabelledGrid(Chart& chart, std::span<const std::string> rows,
                              std::span<const std::string> columns,
                              std::span<const Colour> rowColours, double pitch);

/// A bar 120 wide and, with its words, 46 high. `colourAt` takes a share of the way from low to
/// high.
void drawColourKey(Chart& chart, Point corner, const std::string& title, double low, double high,
                   const std::function<Colour(double)>& colourAt);

/// Ends a chart with a paragraph on `baseline`, and sets its height.
void endWithNote(Chart& chart, double baseline, const std::string& note);

/// Two significant digits, or a whole number.
std::string shortNumber(double value);

} // namespace juxta
