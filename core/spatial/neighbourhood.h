#pragma once

#include "core/spatial/cell_graph.h"

namespace juxta {

/// What Figure 2 of the TENET protocol shows around one cell. Both lists start with the nearest.
struct Neighbourhood {
    std::vector<std::uint32_t> proximal;
    std::vector<std::uint32_t> intermediate;
    double proximalRadius = 0;
    double intermediateRadius = 0; ///< Zero when Kir is off
};

Neighbourhood neighbourhoodOf(std::uint32_t cell, const Cells& cells, const CellGraph& graph);

} // namespace juxta
