#include "app/cli/command.h"
#include "core/io/pair_tables.h"
#include "core/results/folders.h"
#include "core/results/signalling_charts.h"
#include "core/results/signalling_folder.h"
#include "core/results/signalling_tables.h"
#include "core/results/type_tables.h"

#include <format>
#include <iostream>

namespace juxta::cli {
namespace {

class Signalling : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "signalling",
                .summary = "Find which cell types touch, and which ligands and receptors they use.",
                .output = "The folder for the results."};
    }

    Settings settings() override {
        Settings all = settingsOf(options_);
        all.insert(all.end(),
                   {{.key = "reconstruction",
                     .help = "The edges.csv of interact, whose kept and new edges are also tested "
                             "for pairs of types.",
                     .target = &reconstruction_},
                    {.key = "second-cells",
                     .help = "Another segmentation of the tissue, as any PATH, in which the "
                             "signals are tested again. Without it, that of --compare is.",
                     .target = &secondCells_},
                    {.key = "contacts",
                     .help = "Also writes the contacts behind every signal that was found.",
                     .target = &writeContacts_}});
        std::ranges::move(settingsOf(graphOptions_), std::back_inserter(all));
        return all;
    }

    void run(const Arguments& arguments) override {
        const std::filesystem::path& folder = arguments.output;
        const Job& job = arguments.job;
        Dataset dataset = openAndReport(arguments);
        dataset.sources.insert(dataset.sources.end(), {options_.pairsFile, reconstruction_});
        if (dataset.cells.types.empty() && dataset.cells.size() > 0) {
            printNotes(
                {"The cells have no types, so they are clustered. cell_types.csv has the result."});
            const ExpressionSpace space =
                expressionSpace(dataset.expression, {}, arguments.run, job);
            printNotes(space.notices);
            dataset.cells.types = clusterCells(dataset.expression, space, {}, arguments.run, job);
            exportTable(folder / "cell_types.csv", cellTypeTable(dataset.cells), dataset, job);
        }
        const CellGraph graph =
            buildCellGraph(dataset.cells, graphOptions_, arguments.run, job, NearbyPairs::Omitted);
        const Edges reconstructed =
            reconstruction_.empty()
                ? Edges()
                : reconstructedEdges(readEdgeTable(reconstruction_, dataset.cells, job));

        SignallingResult result = analyseSignalling(dataset, graph, options_, arguments.run, job);
        if (!secondCells_.empty() || !dataset.comparisons.empty()) {
            const Dataset other = secondCells_.empty()
                                      ? cellsOf(dataset, dataset.comparisons.front())
                                      : openDataset(secondCells_, job);
            compareWithSegmentation(result, dataset.cells, other, other.name, job);
        }
        printNotes(result.notices);
        writeSignalling(folder, dataset, result, job);
        writeSignallingCharts(folder, dataset, result, paletteColours(result.types.names.size()),
                              job);
        if (!reconstruction_.empty()) {
            exportTable(
                folder / "type_pairs_reconstructed.csv",
                typePairTable(result.types, contactEnrichment(dataset.cells, reconstructed, job)),
                dataset, job);
        }
        if (writeContacts_) {
            exportTable(folder / "contacts.csv", contactTable(dataset.cells, result, job), dataset,
                        job);
        }
        std::cerr << describeSignals(result) << '\n';
        const PanelPairs& panel = result.levels->panel;
        for (const Signal& signal :
             std::span(result.tested).first(std::min<std::size_t>(result.found, 10))) {
            std::cerr << std::format("  {} > {}: {} > {}, {:.2f} times, FDR {:.1e}{}\n",
                                     result.types.names[signal.sender],
                                     result.types.names[signal.receiver],
                                     panel.ligandOf(signal.pair), panel.receptorOf(signal.pair),
                                     signal.observed / signal.expected, signal.fdr,
                                     signal.maySpillOver() ? ", may be spill-over" : "");
        }
    }

private:
    SignallingOptions options_;
    GraphOptions graphOptions_;
    std::filesystem::path reconstruction_;
    std::filesystem::path secondCells_;
    bool writeContacts_ = false;
};

} // namespace

std::unique_ptr<Command> signallingCommand() {
    return std::make_unique<Signalling>();
}

} // namespace juxta::cli
