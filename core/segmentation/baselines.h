#pragma once

#include "core/segmentation/scoring.h"

namespace juxta {

/// Each transcript's cell, or noLabel, numbered like the cells of a Scoring.
struct CellNumbers {
    std::vector<std::int32_t> cells;
    std::size_t cellCount = 0;
};

/// A segmentation to compare with. It is made on demand, since it has a row for every transcript.
struct Baseline {
    std::string key;
    std::string label;
    std::function<CellNumbers()> assign;
};

/// Nuclei only, expansion, the cells as opened and other tools' cells. They refer to the arguments.
std::vector<Baseline> baselinesOf(const Dataset& source, const Scoring& scoring,
                                  double expansionUm);

} // namespace juxta
