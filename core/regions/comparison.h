#pragma once

#include "core/cell_types/markers.h"
#include "core/regions/region.h"
#include "core/signalling/signalling.h"

#include <array>
#include <optional>

namespace juxta {

inline constexpr const char* cellsAreNoReplicates =
    "Cells of one tissue are not replicates: the p-values describe these two areas, and are no "
    "evidence about other tissues or patients.";

/// A side, or a type on it, with fewer cells is not compared.
inline constexpr std::size_t leastComparedCells = 10;

struct RegionSide {
    std::string name;
    std::vector<std::uint32_t> cells; ///< Ascending, and none of the other side's
    /// Numbers the cells by their place in `cells`. None without cell types.
    std::shared_ptr<const SignallingResult> signalling;
};

struct TypeDifference {
    std::array<std::size_t, 2> cells{};
    std::array<double, 2> shares{}; ///< Of the side's cells that have a type
    double log2Fold = NAN;          ///< The first over the second, with half a cell added to each
    double pValue = NAN;
    double fdr = NAN;
    /// The first side's cells of this type against the second's. Empty where either has too few.
    std::vector<GeneContrast> genes;
};

struct SignalDifference {
    std::array<std::optional<Signal>, 2> sides; ///< None where it could not be tested
    double z = NAN;                             ///< Positive where the first has the higher fold
    double pValue = NAN;                        ///< Two-sided
    double fdr = NAN;

    [[nodiscard]] Signal either() const { return sides[0].value_or(sides[1].value_or(Signal())); }
};

struct RegionComparison {
    std::array<RegionSide, 2> sides;
    std::vector<TypeDifference> types; ///< For each type of the data set
    std::vector<GeneContrast> genes;   ///< Over all cells. Here and above, the clearest first
    std::vector<SignalDifference> signalDifferences; ///< Those that differ first
    std::vector<std::string> notices;
};

/// Without a second region, against the rest of the tissue. A region that lies within the other
/// keeps the cells that they share; otherwise those are left out.
RegionComparison compareRegions(const Dataset& dataset, const Region& first,
                                const std::optional<Region>& second,
                                const GraphOptions& graphOptions,
                                const SignallingOptions& signallingOptions, const RunOptions& run,
                                const Job& job);

/// Every signal that was tested on either side.
std::vector<SignalDifference> differencesOf(const SignallingResult& first,
                                            const SignallingResult& second);

} // namespace juxta
