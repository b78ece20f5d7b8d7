#pragma once

#include "core/charts/colours.h"
#include "core/data/geometry.h"

#include <string>
#include <variant>
#include <vector>

namespace juxta {

/// A picture as plain marks, which the SVG writer and the window both draw. Lengths are pixels, of
/// 96 to the inch, from the top left corner.
struct Chart {
    struct Line {
        std::vector<Point> points;
        Colour colour = 0;
        double width = 1;
        std::vector<double> dashes; ///< Lengths drawn and skipped in turn; empty for solid
    };
    struct Area {
        std::vector<Point> points;
        Colour colour = 0;
        double opacity = 1;
    };
    enum class Anchor : std::uint8_t { Start, Middle, End };
    struct Text {
        Point at; ///< On the baseline
        std::string text;
        Colour colour = 0;
        double size = 12;
        Anchor anchor = Anchor::Start;
        bool bold = false;
        bool upwards = false;
    };
    using Mark = std::variant<Line, Area, Text>;

    /// A part that answers to the pointer. It is not drawn.
    struct Spot {
        std::vector<Point> outline;
        std::string tip;
        std::size_t item = 0; ///< What it stands for, in the numbering of the chart's maker
    };

    double width = 0;
    double height = 0;
    ChartTheme theme;
    std::string title; ///< For readers that cannot see the picture
    std::vector<Mark> marks;
    std::vector<Spot> spots;

    void add(Mark mark) { marks.push_back(std::move(mark)); }
    void addRectangle(Point corner, double across, double down, Colour colour);
    /// Breaks `text` at spaces to end before `right`. Returns the baseline of a further line.
    double addParagraph(const Text& text, double right);
};

/// Enough for the usual sans-serif fonts, of which none is at hand to measure.
double roomFor(std::string_view text, double size);

/// With real text.
std::string toSvg(const Chart& chart);

} // namespace juxta
