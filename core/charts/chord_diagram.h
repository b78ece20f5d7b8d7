#pragma once

#include "core/charts/chart.h"

namespace juxta {

/// Groups around a circle, joined by bands as wide as their weights.
struct ChordDiagram {
    struct Chord {
        std::size_t first = 0; ///< Two different groups
        std::size_t second = 0;
        double weight = 0;
        bool stressed = false; ///< In the colour of its smaller group, and otherwise grey
        std::string tip;
        std::size_t item = 0; ///< As in Chart::Spot
    };

    std::string title;
    std::vector<std::string> groups; ///< Those without a chord are left out
    std::vector<Colour> colours;
    std::vector<Chord> chords;
    std::string stressedTitle;
    std::string plainTitle;
    std::string note;
};

Chart chordChart(const ChordDiagram& diagram, const ChartTheme& theme);

} // namespace juxta
