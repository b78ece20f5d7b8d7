#include "core/regions/comparison.h"

#include "core/base/text.h"
#include "core/regions/subset.h"
#include "core/signalling/significance.h"

#include <format>
#include <map>
#include <numbers>

namespace juxta {
namespace {

using CellList = std::vector<std::uint32_t>;

double twoSidedP(double z) {
    return std::max(std::erfc(std::abs(z) / std::numbers::sqrt2), 1e-300);
}

CellList without(const CellList& cells, const CellList& removed) {
    CellList rest;
    std::ranges::set_difference(cells, removed, std::back_inserter(rest));
    return rest;
}

/// Leaves no cell on both sides.
void separate(RegionComparison& result) {
    auto& [first, second] = result.sides;
    const CellList onlyFirst = without(first.cells, second.cells);
    const CellList onlySecond = without(second.cells, first.cells);
    const std::size_t shared = first.cells.size() - onlyFirst.size();
    if (shared == 0) {
        return;
    }
    if (onlyFirst.empty() == onlySecond.empty()) {
        result.notices.push_back(
            std::format("Left out {} in both regions.", counted(shared, "cell")));
        first.cells = onlyFirst;
        second.cells = onlySecond;
        return;
    }
    RegionSide& outer = onlyFirst.empty() ? second : first;
    const RegionSide& inner = onlyFirst.empty() ? first : second;
    outer.cells = onlyFirst.empty() ? onlySecond : onlyFirst;
    result.notices.push_back(std::format(R"("{}" lies within "{}", which is taken without its {}.)",
                                         inner.name, outer.name, counted(shared, "cell")));
}

std::vector<GeneContrast> contrast(const Expression& expression,
                                   std::span<const std::uint32_t> first,
                                   std::span<const std::uint32_t> second, const Job& job) {
    // A copy of these cells alone, so that all the types together cost as much as one pass.
    Expression part{.genes = expression.genes, .kind = expression.kind};
    for (const auto side : {first, second}) {
        for (const std::uint32_t cell : side) {
            part.cells.addRow(expression.cells[cell]);
        }
    }
    Labels groups{.names = {"first", "second"}, .codes = std::vector<std::int32_t>(first.size())};
    groups.codes.resize(part.cells.size(), 1);
    std::vector<GeneContrast> genes = contrastGroups(part, groups, {.stop = job.stop}).front();
    std::ranges::stable_sort(genes, {}, [](const GeneContrast& gene) {
        return std::pair(gene.pValue, -std::abs(gene.auroc - 0.5));
    });
    return genes;
}

/// Pearson's test of two proportions, with Yates's correction.
void testShares(TypeDifference& type, std::array<double, 2> totals) {
    type.shares = {type.cells[0] / totals[0], type.cells[1] / totals[1]};
    const double pooled = (type.cells[0] + type.cells[1]) / (totals[0] + totals[1]);
    if (pooled > 0 && pooled < 1) {
        type.log2Fold = std::log2((type.cells[0] + 0.5) / (totals[0] + 0.5) /
                                  ((type.cells[1] + 0.5) / (totals[1] + 0.5)));
        const double scale = 1 / totals[0] + 1 / totals[1];
        const double gap = std::max(0.0, std::abs(type.shares[0] - type.shares[1]) - scale / 2);
        type.pValue = twoSidedP(gap / std::sqrt(pooled * (1 - pooled) * scale));
    }
}

void compareTypes(RegionComparison& result, const Dataset& dataset, const Job& job) {
    const Labels& types = dataset.cells.types;
    const auto byType = [&](const RegionSide& side) {
        IndexRows rows = groupByLabel(take(types.codes, side.cells), types.names.size());
        rows.values = take(side.cells, rows.values);
        return rows;
    };
    const IndexRows first = byType(result.sides[0]);
    const IndexRows second = byType(result.sides[1]);
    result.types.resize(types.names.size());
    for (std::size_t code = 0; code < result.types.size(); ++code) {
        job.report("Comparing genes within each type", code, result.types.size());
        TypeDifference& type = result.types[code];
        type.cells = {first[code].size(), second[code].size()};
        testShares(type, {static_cast<double>(first.values.size()),
                          static_cast<double>(second.values.size())});
        if (std::ranges::min(type.cells) >= leastComparedCells) {
            type.genes = contrast(dataset.expression, first[code], second[code], job);
        }
    }
    fillFalseDiscoveryRates(result.types);
}

void testDifference(SignalDifference& difference, const Signal& first, const Signal& second) {
    const auto foldOf = [](const Signal& signal) { return signal.observed / signal.expected; };
    // Of the fold, among the shuffles.
    const auto varianceOf = [&](const Signal& signal) {
        return std::pow((foldOf(signal) - 1) / signal.z, 2);
    };
    const double a = varianceOf(first);
    const double b = varianceOf(second);
    // A signal that is as strong on both sides scatters more than its shuffles, with its fold.
    const double common = std::max(1.0, (foldOf(first) * b + foldOf(second) * a) / (a + b));
    const double z = (foldOf(first) - foldOf(second)) / (common * std::sqrt(a + b));
    if (std::isfinite(z) && first.z != 0 && second.z != 0) {
        difference.z = z;
        // The normal tail is too light for sparse products, and the higher side's own is not.
        difference.pValue =
            std::max(twoSidedP(z), std::min(1.0, 2 * (z > 0 ? first : second).pValue));
    }
}

} // namespace

std::vector<SignalDifference> differencesOf(const SignallingResult& first,
                                            const SignallingResult& second) {
    std::map<std::tuple<std::int32_t, std::int32_t, std::uint32_t>, SignalDifference> matched;
    for (const std::size_t side : {0, 1}) {
        for (const Signal& signal : (side == 0 ? first : second).tested) {
            matched[{signal.sender, signal.receiver, signal.pair}].sides[side] = signal;
        }
    }
    std::vector<SignalDifference> differences;
    differences.reserve(matched.size());
    for (const auto& entry : matched) {
        SignalDifference& difference = differences.emplace_back(entry.second);
        const std::optional<Signal>& one = entry.second.sides[0];
        const std::optional<Signal>& other = entry.second.sides[1];
        if (one && other) {
            testDifference(difference, *one, *other);
        }
    }
    fillFalseDiscoveryRates(differences);
    std::ranges::stable_sort(differences, {}, [&](const SignalDifference& difference) {
        return std::pair(difference.fdr <= first.options.fdr ? difference.pValue : 1,
                         std::min(difference.sides[0].value_or(Signal()).pValue,
                                  difference.sides[1].value_or(Signal()).pValue));
    });
    return differences;
}

RegionComparison compareRegions(const Dataset& dataset, const Region& first,
                                const std::optional<Region>& second,
                                const GraphOptions& graphOptions,
                                const SignallingOptions& signallingOptions, const RunOptions& run,
                                const Job& job) {
    job.report("Comparing genes");
    const std::vector<Point>& positions = dataset.cells.positions;
    RegionComparison result;
    auto& sides = result.sides;
    sides[0] = {.name = first.name, .cells = cellsIn(positions, first)};
    if (second) {
        sides[1] = {.name = second->name, .cells = cellsIn(positions, *second)};
        separate(result);
    } else {
        CellList all(positions.size());
        std::iota(all.begin(), all.end(), 0);
        sides[1] = {.name = "the rest", .cells = without(all, sides[0].cells)};
    }
    for (const RegionSide& side : sides) {
        if (side.cells.size() < leastComparedCells) {
            throw InputError(std::format(
                "A comparison needs {} cells on each side, and \"{}\" has {} of its own. {}",
                leastComparedCells, side.name, side.cells.size(),
                positions.empty() ? "Segment the transcripts first." : "Choose other regions."));
        }
    }
    result.genes = contrast(dataset.expression, sides[0].cells, sides[1].cells, job);
    const auto isUntyped = [&](const RegionSide& side) {
        return std::ranges::all_of(side.cells,
                                   [&](auto cell) { return dataset.cells.types[cell].empty(); });
    };
    if (std::ranges::any_of(sides, isUntyped)) {
        result.notices.emplace_back("Composition and signals need cell types on both sides.");
        return result;
    }
    compareTypes(result, dataset, job);
    for (RegionSide& side : sides) {
        const Dataset part = portionOf(dataset, {.cells = side.cells});
        side.signalling = std::make_shared<SignallingResult>(analyseSignalling(
            part, buildCellGraph(part.cells, graphOptions, run, job, NearbyPairs::Omitted),
            signallingOptions, run, job));
    }
    result.signalDifferences = differencesOf(*sides[0].signalling, *sides[1].signalling);
    if (const std::string& obstacle = sides[0].signalling->levels->obstacle; !obstacle.empty()) {
        result.notices.push_back(obstacle);
    }
    return result;
}

} // namespace juxta
