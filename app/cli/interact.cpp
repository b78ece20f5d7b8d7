#include "app/cli/command.h"
#include "core/genes/normalise.h"
#include "core/io/pair_tables.h"
#include "core/results/folders.h"

#include <format>
#include <iostream>

namespace juxta::cli {
namespace {

class Interact : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "interact",
                .summary = "Train TENET and reconstruct the cell-cell network.",
                .output = "The folder for the results."};
    }

    Settings settings() override {
        Settings all = {
            {.key = "mode",
             .aliases = "-m",
             .help = "preprocess writes the cell graph and the gene networks, and stops.",
             .target = Choice::of(mode_, {{.key = "train"}, {.key = "preprocess"}})},
            {.key = "adjacency",
             .aliases = "-a",
             .help = "Your own graph, as source,target ids or a square 0/1 matrix.",
             .target = &adjacency_}};
        std::ranges::move(settingsOf(graphOptions_), std::back_inserter(all));
        std::ranges::move(settingsOf(options_), std::back_inserter(all));
        return all;
    }

    void run(const Arguments& arguments) override {
        const auto& [source, import, folder, run, job] = arguments;
        requireFolderForInteractions(folder);
        Dataset dataset = openAndReport(arguments);
        dataset.sources.insert(dataset.sources.end(), {adjacency_, options_.pairsFile});
        const Cells& cells = dataset.cells;
        const CellGraph graph =
            adjacency_.empty()
                ? buildCellGraph(cells, graphOptions_, run, job)
                : adoptCellGraph(cells, readCellEdges(adjacency_, cells, job), graphOptions_, job);
        if (mode_ == Mode::Preprocess) {
            const Expression normalised = logNormalised(dataset.expression);
            const InferredGenes genes =
                inferGenes(normalised, chooseNetworkGenes(normalised, options_, job), run, job);
            exportTable(folder / "cell_graph.csv", neighbourTable(cells, graph), dataset, job);
            exportTable(folder / "gene_networks.parquet", geneNetworkTable(cells, genes), dataset,
                        job);
            return;
        }
        const InteractionResult result =
            reconstructInteractions(dataset, graph, options_, run, job);
        writeInteractions(folder, dataset, result, result.threshold, job);
        for (const std::string& notice : result.notices) {
            std::cerr << "Note: " << notice << '\n';
        }
        const auto print = [](const Assessment& row) {
            std::cerr << std::format("{:<24}test AP {:.3f}  AUROC {:.3f}  near AP {:.3f}\n",
                                     row.label, row.testAp, row.testAuroc, row.nearAp);
        };
        print(result.model);
        std::ranges::for_each(result.baselines, print);
    }

private:
    enum class Mode : std::uint8_t { Train, Preprocess };
    Mode mode_ = Mode::Train;
    std::filesystem::path adjacency_;
    GraphOptions graphOptions_;
    InteractionOptions options_;
};

} // namespace

std::unique_ptr<Command> interactCommand() {
    return std::make_unique<Interact>();
}

} // namespace juxta::cli
