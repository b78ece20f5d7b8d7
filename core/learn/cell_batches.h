#pragma once

#include "core/base/random.h"
#include "core/data/edges.h"

namespace juxta {

/// A part of the tissue, whose cells are numbered by their position in `cells`.
struct CellBatch {
    std::vector<std::uint32_t> cells; ///< Ascending
    IndexRows samples;
    std::vector<std::int32_t> patches; ///< Of each cell; negative in a sample that is here whole
    double coverage = 1;               ///< The share of a sample that its patches hold

    /// The edges that lie within the batch, sorted if the neighbours are.
    [[nodiscard]] Edges edgesOf(const IndexRows& neighbours) const;

    /// As randomPairs() on the whole tissue, where two cells seldom share a patch.
    Edges uniformPairs(std::size_t count, const Edges& excluded, Random& random) const;
};

/// A tissue of up to this many cells is one batch.
constexpr std::size_t mostCellsInBatch = 3000;

/// Whole samples, or scattered patches of a large one. `samples` lists the cells of each so that
/// any run of them is compact.
CellBatch drawBatch(const IndexRows& samples, Random& random);

/// `core` and the cells within `hops` of it, nearer ones first, until there are `most`.
CellBatch withHalo(std::span<const std::uint32_t> core, const IndexRows& neighbours, int hops,
                   std::size_t most);

} // namespace juxta
