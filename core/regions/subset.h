#pragma once

#include "core/data/dataset.h"
#include "core/regions/region.h"

#include <functional>

/// Parts of a data set. Ids, genes, and the names and codes of types stay as they are, so colours
/// hold. Samples that are left without cells are dropped.
namespace juxta {

/// Ascending, by the even-odd rule.
std::vector<std::uint32_t> cellsIn(std::span<const Point> positions,
                                   std::span<const Point> outline);
std::vector<std::uint32_t> cellsIn(std::span<const Point> positions, const Region& region);

/// The cells in the order given, with their transcripts, nuclei and outlines.
Dataset subsetOf(const Dataset& dataset, std::span<const std::uint32_t> cells);

/// The cells whose centres lie in the region, with all that is theirs, and the transcripts and
/// nuclei there that belong to no cell. Its name and first notice name the region. Throws
/// InputError if there are neither cells nor transcripts.
Dataset restrictedTo(const Dataset& dataset, const Region& region);

struct Portion {
    std::span<const std::uint32_t> cells;
    std::span<const std::uint32_t> transcripts;
    /// `cell` is the owner in the whole, or noLabel. One ring brings the owner's others along.
    /// Without it there are no outlines.
    std::function<bool(std::span<const Point> ring, std::int32_t cell)> wantsRing;
};

Dataset portionOf(const Dataset& dataset, const Portion& portion);

} // namespace juxta
