#include "app/cli/command.h"
#include "core/interactions/cost.h"
#include "core/interactions/domains.h"
#include "core/interactions/stored_graphs.h"
#include "core/io/output_file.h"
#include "core/results/domain_table.h"
#include "core/results/folders.h"
#include "core/results/gene_tables.h"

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
        Settings all = {{.key = "mode",
                         .aliases = "-m",
                         .help =
                             "preprocess writes the cell graph and the gene networks, and stops. "
                             "Training into the same folder then reuses them.",
                         .target = Choice::of(mode_, {{.key = "train"}, {.key = "preprocess"}})},
                        {.key = "adjacency",
                         .aliases = "-a",
                         .help = "Your own graph, as source,target ids or a square 0/1 matrix.",
                         .target = &adjacency_},
                        {.key = "gene-networks",
                         .help = "Also writes the gene networks when training.",
                         .target = &writeGenes_}};
        std::ranges::move(settingsOf(graphOptions_), std::back_inserter(all));
        std::ranges::move(settingsOf(options_), std::back_inserter(all));
        std::ranges::move(settingsOf(domainOptions_), std::back_inserter(all));
        return all;
    }

    void run(const Arguments& arguments) override {
        const auto& [source, import, region, folder, run, job] = arguments;
        requireFolderForInteractions(folder);
        Dataset dataset = openAndReport(arguments);
        dataset.sources.insert(dataset.sources.end(),
                               {adjacency_, options_.pairsFile, options_.modelFile});
        if (options_.trainFurther && options_.modelFile.empty()) {
            throw InputError("--train-further needs a saved model. Give it with --model.");
        }
        if (options_.trainFurther) {
            refuseToOverwrite(folder / savedModelName, dataset.sources);
        }
        const GraphRecipe recipe{.graphOptions = graphOptions_,
                                 .adjacency = adjacency_,
                                 .options = options_,
                                 .run = run};
        if (mode_ == Mode::Preprocess) {
            const Graphs graphs = makeAndStoreGraphs(folder, dataset, recipe, job);
            exportTable(folder / "cell_graph.csv", neighbourTable(dataset.cells, graphs.cells),
                        dataset, job);
            writeGeneNetworks(folder, dataset, *graphs.genes, job);
            printNotes(graphs.genes->chosen.notices);
            printNotes(graphs.notices);
            return;
        }
        std::cerr << "Estimate: " << estimateCost(dataset, graphOptions_, options_).text() << '\n';
        const PairLevels levels = measurePairs(dataset.expression, options_.pairsFile, job);
        const Graphs graphs = reuseStoredGraphs(folder, dataset, recipe, job);
        printNotes(graphs.notices);
        InteractionResult result =
            reconstructInteractions(dataset, graphs.cells, options_, run, job, graphs.genes);
        if (writeGenes_ && result.genes) {
            writeGeneNetworks(folder, dataset, *result.genes, job);
        } else if (writeGenes_) {
            result.notices.emplace_back("The gene graph is off, so no gene networks were written.");
        }
        printNotes(result.notices);
        result.notices.insert(result.notices.begin(), graphs.notices.begin(), graphs.notices.end());
        writeInteractions(folder, dataset, result, result.threshold, levels, job);
        exportTable(
            folder / "domains.csv",
            domainTable(dataset.cells, spatialDomains(result.embeddings, domainOptions_, run, job)),
            dataset, job);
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
    bool writeGenes_ = false;
    GraphOptions graphOptions_;
    InteractionOptions options_;
    DomainOptions domainOptions_;
};

} // namespace

std::unique_ptr<Command> interactCommand() {
    return std::make_unique<Interact>();
}

} // namespace juxta::cli
