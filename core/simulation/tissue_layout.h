#pragma once

#include "core/base/job.h"
#include "core/base/random.h"
#include "core/data/geometry.h"
#include "core/simulation/cell_types.h"

#include <bitset>

namespace juxta {

struct SimulatedCell {
    SimulatedType type{};
    Point centre;
    double area = 0; ///< Without an outline, what a cell of its size usually keeps
    std::bitset<8> touchedTypes;
    std::vector<Point> outline;
    std::vector<Point> nucleus;
};

enum class CellShapes : std::uint8_t { Traced, Omitted };

/// Exactly `count` cells that do not overlap: rings of epithelium around lumens, vessels and
/// lymphoid follicles, in a stroma whose fibroblasts follow the nearest structure.
std::vector<SimulatedCell> layOutTissue(std::size_t count, CellShapes shapes, Random& random,
                                        const Job& job);

} // namespace juxta
