#pragma once

#include "core/charts/chart.h"

namespace juxta {

/// A grid of dots, each with a size and a colour.
struct DotPlot {
    struct Dot {
        std::size_t row = 0;
        std::size_t column = 0;
        double size = 0; ///< The area follows it, from zero
        double colour = 0;
        bool ringed = false;
        std::string tip;
        std::size_t item = 0; ///< As in Chart::Spot
    };

    std::string title;
    std::vector<std::string> rows;
    std::vector<std::string> columns;
    std::vector<Colour> rowColours; ///< Of the swatches beside the names: none, one or two a row
    std::vector<Dot> dots;
    std::string sizeTitle;
    std::string colourTitle;
    std::string ringTitle;
    std::string note; ///< Beneath the plot
};

Chart dotChart(const DotPlot& plot, const ChartTheme& theme);

} // namespace juxta
