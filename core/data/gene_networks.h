#pragma once

#include "core/data/ragged.h"

namespace juxta {

/// A sparse, signed, symmetric network of the same few genes for each cell.
struct GeneNetworks {
    struct Link {
        std::uint16_t first = 0; ///< Less than `second`
        std::uint16_t second = 0;
        float partialCorrelation = 0;
    };

    std::size_t geneCount = 0;
    Ragged<Link> cells;
};

} // namespace juxta
