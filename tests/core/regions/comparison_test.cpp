#include "core/regions/subset.h"
#include "core/results/region_tables.h"
#include "tests/support/fixtures.h"
#include "tests/support/region_fixtures.h"
#include "tests/support/signalling_tissue.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

/// Of a signalling tissue, which is 450 wide.
Region strip(const std::string& name, double left, double right) {
    return rectangle(name, {{left, -10}, {right, 1000}});
}

RegionComparison compared(const Dataset& dataset, const Region& first,
                          const std::optional<Region>& second = {}) {
    return compareRegions(dataset, first, second, {}, {}, {}, quietJob);
}

template <typename Rows>
std::ptrdiff_t discoveries(const Rows& rows) {
    return std::ranges::count_if(rows, [](const auto& row) { return row.fdr <= 0.05; });
}

} // namespace

class RegionComparisonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aUniformTissueShowsNoDifference() {
        // With and without signals, which are then as strong on both sides.
        for (const std::size_t planted : {0, 8}) {
            std::array<int, 3> tissues{};
            for (std::uint64_t seed = 1; seed <= 10; ++seed) {
                const RegionComparison result = compared(
                    signallingTissue({.planted = planted, .seed = seed}), strip("Left", -10, 150));
                QCOMPARE_GT(result.signalDifferences.size(), 50U);
                tissues[0] += discoveries(result.types) > 0 ? 1 : 0;
                tissues[1] += discoveries(result.genes) > 0 ? 1 : 0;
                tissues[2] += discoveries(result.signalDifferences) > 0 ? 1 : 0;
            }
            QCOMPARE_LE(std::ranges::max(tissues), 2);
        }
    }

    void findsSignalsThatOnlyOneSideHas() {
        int right = 0;
        int wrong = 0;
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            // One seed gives the same cells and types, whatever is planted.
            const Dataset with = signallingTissue({.cells = 8000, .planted = 3, .seed = seed});
            const Dataset without = signallingTissue({.cells = 8000, .planted = 0, .seed = seed});
            Dataset tissue = with;
            tissue.expression.cells = {};
            for (std::size_t cell = 0; cell < tissue.cells.size(); ++cell) {
                const Dataset& from = tissue.cells.positions[cell].x < 445 ? with : without;
                tissue.expression.cells.addRow(from.expression.cells[cell]);
            }
            const RegionComparison result = compared(tissue, strip("Left", -10, 445));
            const PanelPairs& panel = result.sides[0].signalling->levels->panel;
            for (const SignalDifference& row :
                 std::span(result.signalDifferences).first(discoveries(result.signalDifferences))) {
                const Signal signal = row.either();
                const bool planted =
                    signal.sender < 3 && signal.receiver == signal.sender + 1 &&
                    panel.ligandOf(signal.pair) == tissuePairs[signal.sender].first;
                ++(planted && row.z > 0 ? right : wrong);
            }
        }
        QCOMPARE_GE(right, 13);
        QCOMPARE_LE(wrong, 2);
    }

    void tellsAChangeOfTypesFromAChangeWithinOne() {
        Dataset tissue = signallingTissue({.planted = 0});
        const auto inside = [&](std::size_t cell) { return tissue.cells.positions[cell].x < 225; };
        // On the left, type B has twice the counts of gene 17, and type A is missing.
        std::vector<std::uint32_t> kept;
        for (std::uint32_t cell = 0; cell < tissue.cells.size(); ++cell) {
            auto& rows = tissue.expression.cells;
            for (auto& entry :
                 std::span(rows.values).subspan(rows.offsets[cell], rows[cell].size())) {
                entry.value *=
                    inside(cell) && tissue.cells.types[cell] == "B" && entry.gene == 17 ? 2 : 1;
            }
            if (!inside(cell) || tissue.cells.types[cell] != "A") {
                kept.push_back(cell);
            }
        }
        tissue = subsetOf(tissue, kept);
        const RegionComparison result = compared(tissue, strip("Left", -10, 225));
        QCOMPARE(result.types[0].cells[0], 0U);
        VERIFY_NEAR(result.types[0].shares[1], 0.25, 0.04);
        QCOMPARE_LT(result.types[0].fdr, 1e-20);
        QVERIFY(result.types[0].genes.empty());
        QCOMPARE(result.types[1].genes.front().gene, 17U);
        VERIFY_NEAR(result.types[1].genes.front().log2Fold, 0.85, 0.15);
        QCOMPARE_LE(discoveries(result.types[2].genes), 1);
        QCOMPARE_GT(discoveries(result.genes), 12);

        const Columns table = regionGeneTable(result, tissue, std::array{1});
        QCOMPARE(std::get<Labels>(table[0].values)[0], "MARKER1");
        QCOMPARE(std::get<Labels>(table[1].values)[0], "B");
    }

    void noCellCountsOnBothSides() {
        Dataset tissue = signallingTissue();
        tissue.cells.types = {};
        const auto within = [&](double left, double right) {
            return cellsIn(tissue.cells.positions, strip("", left, right));
        };
        RegionComparison result = compared(tissue, strip("A", -10, 205), strip("B", 105, 305));
        QCOMPARE(result.sides[0].cells, within(-10, 105));
        QCOMPARE(result.sides[1].cells, within(205, 305));
        VERIFY_CONTAINS(result.notices.front().c_str(), "in both regions");
        VERIFY_CONTAINS(result.notices.back().c_str(), "need cell types");

        result = compared(tissue, strip("Outer", -10, 205), strip("Inner", 105, 205));
        QCOMPARE(result.sides[0].cells, within(-10, 105));
        QCOMPARE(result.sides[1].cells, within(105, 205));
        VERIFY_CONTAINS(result.notices.front().c_str(), "\"Inner\" lies within \"Outer\"");

        VERIFY_REFUSED(compared(tissue, strip("A", 0, 99), strip("B", 0, 99)), "has 0 of its own");
        VERIFY_REFUSED(compared(tissue, strip("All", -10, 999)), "\"the rest\" has 0");
    }
};

JUXTA_SUITE(RegionComparisonTest)

} // namespace juxta::test

#include "comparison_test.moc"
