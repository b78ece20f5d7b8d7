#pragma once

#include "core/charts/chart.h"

namespace juxta {

/// A grid of squares, coloured on a scale that diverges from zero.
struct HeatMap {
    struct Square {
        std::size_t row = 0;
        std::size_t column = 0;
        double value = 0; ///< NaN is struck through
        bool marked = false;
        std::string tip;
        std::size_t item = 0; ///< As in Chart::Spot
    };

    std::string title;
    std::vector<std::string> rows;
    std::vector<std::string> columns;
    std::vector<Colour> rowColours; ///< May be empty
    std::vector<Square> squares;
    double limit = 1; ///< The colours end at plus and minus this
    std::string valueTitle;
    std::string markTitle;
    std::string missingTitle;
    std::string note;
};

Chart heatMapChart(const HeatMap& map, const ChartTheme& theme);

} // namespace juxta
