#include "core/results/region_tables.h"

#include "core/base/text.h"
#include "core/io/output_file.h"
#include "core/regions/share_chart.h"
#include "core/results/columns.h"
#include "core/results/folders.h"

#include <format>

namespace juxta {
namespace {

Columns withSides(Columns columns, const RegionComparison& comparison, std::size_t rows) {
    const std::vector<std::int32_t> codes(rows);
    columns.push_back({"first", Labels{.names = {comparison.sides[0].name}, .codes = codes}});
    columns.push_back({"second", Labels{.names = {comparison.sides[1].name}, .codes = codes}});
    return columns;
}

} // namespace

Columns regionCompositionTable(const RegionComparison& comparison, const Dataset& dataset) {
    using Row = TypeDifference;
    const std::vector<Row>& rows = comparison.types;
    Labels types{.names = dataset.cells.types.names,
                 .codes = std::vector<std::int32_t>(rows.size())};
    std::iota(types.codes.begin(), types.codes.end(), 0);
    return withSides(
        {{"cell_type", types},
         {"first_cells",
          valuesOf<std::uint64_t>(rows, [](const Row& row) { return row.cells[0]; })},
         {"second_cells",
          valuesOf<std::uint64_t>(rows, [](const Row& row) { return row.cells[1]; })},
         {"first_share", valuesOf(rows, [](const Row& row) { return row.shares[0]; })},
         {"second_share", valuesOf(rows, [](const Row& row) { return row.shares[1]; })},
         {"log2_fold", valuesOf(rows, &Row::log2Fold)},
         {"p_value", valuesOf(rows, &Row::pValue)},
         {"fdr", valuesOf(rows, &Row::fdr)}},
        comparison, rows.size());
}

const std::vector<GeneContrast>& genesWithin(const RegionComparison& comparison,
                                             std::int32_t type) {
    return type == noLabel ? comparison.genes : comparison.types[type].genes;
}

Columns regionGeneTable(const RegionComparison& comparison, const Dataset& dataset,
                        std::span<const std::int32_t> types) {
    using Row = GeneContrast;
    std::vector<Row> rows;
    Labels within{.names = dataset.cells.types.names};
    for (const std::int32_t type : types) {
        std::ranges::copy(genesWithin(comparison, type), std::back_inserter(rows));
        within.codes.resize(rows.size(), type);
    }
    return withSides({{"gene", namesOf(rows, dataset.expression.genes, &Row::gene)},
                      {"cell_type", within},
                      {"log2_fold", valuesOf<float>(rows, &Row::log2Fold)},
                      {"first_mean", valuesOf<float>(rows, &Row::mean)},
                      {"second_mean", valuesOf<float>(rows, &Row::otherMean)},
                      {"first_share", valuesOf<float>(rows, &Row::share)},
                      {"second_share", valuesOf<float>(rows, &Row::otherShare)},
                      {"auroc", valuesOf<float>(rows, &Row::auroc)},
                      {"p_value", valuesOf(rows, &Row::pValue)},
                      {"fdr", valuesOf(rows, &Row::fdr)}},
                     comparison, rows.size());
}

Columns regionSignalTable(const RegionComparison& comparison, const Dataset& dataset) {
    using Row = SignalDifference;
    const std::vector<Row>& rows = comparison.signalDifferences;
    const std::vector<Signal> either = valuesOf<Signal>(rows, &Row::either);
    const std::vector<std::string>& types = dataset.cells.types.names;
    LabelsBuilder ligands;
    LabelsBuilder receptors;
    for (const Signal& signal : either) {
        const PanelPairs& panel = comparison.sides[0].signalling->levels->panel;
        ligands.add(panel.ligandOf(signal.pair));
        receptors.add(panel.receptorOf(signal.pair));
    }
    Columns columns = {{"sender_type", namesOf(either, types, &Signal::sender)},
                       {"receiver_type", namesOf(either, types, &Signal::receiver)},
                       {"ligand", ligands.labels},
                       {"receptor", receptors.labels}};
    for (const std::size_t side : {0, 1}) {
        const auto add = [&](const char* name, const std::function<double(const Signal&)>& get) {
            columns.push_back({std::format("{}_{}", side == 0 ? "first" : "second", name),
                               valuesOf(rows, [&](const Row& row) {
                                   const std::optional<Signal>& signal = row.sides[side];
                                   return signal ? get(*signal) : NAN;
                               })});
        };
        add("contacts", &Signal::contacts);
        add("log2_fold", &Signal::log2Fold);
        add("fdr", &Signal::fdr);
        add("spill_over", &Signal::spillOver);
    }
    columns.insert(columns.end(), {{"z", valuesOf(rows, &Row::z)},
                                   {"p_value", valuesOf(rows, &Row::pValue)},
                                   {"fdr", valuesOf(rows, &Row::fdr)}});
    return withSides(std::move(columns), comparison, rows.size());
}

void writeRegionComparison(const std::filesystem::path& folder, const RegionComparison& comparison,
                           const Dataset& dataset, const Job& job) {
    const std::vector<std::string>& names = dataset.cells.types.names;
    std::vector<std::int32_t> types(comparison.types.size() + 1);
    std::iota(types.begin(), types.end(), noLabel);
    exportTable(folder / "region_composition.csv", regionCompositionTable(comparison, dataset),
                dataset, job);
    exportTable(folder / "region_genes.csv", regionGeneTable(comparison, dataset, types), dataset,
                job);
    exportTable(folder / "region_signals.csv", regionSignalTable(comparison, dataset), dataset,
                job);
    writeTextFile(folder / "region_composition.svg",
                  toSvg(shareChart(comparison, names, paletteColours(names.size()), lightTheme)));

    const auto& [first, second] = comparison.sides;
    std::string about = std::format("Data: {}{}\nFirst: {}, {}\nSecond: {}, {}\n\n{}\n",
                                    dataset.name, dataset.simulated ? " (simulated)" : "",
                                    first.name, counted(first.cells.size(), "cell"), second.name,
                                    counted(second.cells.size(), "cell"), cellsAreNoReplicates);
    for (const std::string& notice : comparison.notices) {
        about += notice + "\n";
    }
    writeTextFile(folder / "regions.about.txt", about);
}

} // namespace juxta
