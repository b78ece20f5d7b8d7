#include "app/cli/command.h"
#include "core/exchange/exchange.h"
#include "core/io/output_file.h"
#include "core/io/pair_tables.h"
#include "core/project/project.h"
#include "core/results/tables.h"

namespace juxta::cli {
namespace {

class Export : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "export",
                .summary = "Write the cells, their network or their outlines for another tool.",
                .output = "The file to write, or for mtx and ranger a new folder."};
    }

    Settings settings() override {
        Settings all = settingsOf(options_);
        all.push_back({.key = "reconstruction",
                       .help = "The edges.csv of interact, for the formats that hold edges.",
                       .target = &reconstruction_});
        std::ranges::move(settingsOf(graphOptions_), std::back_inserter(all));
        return all;
    }

    void run(const Arguments& arguments) override {
        const bool withEdges = holdsEdges(formatFor(arguments.output, options_.format));
        const Project project = openWithResults(arguments);
        const CellResults& cells = project.inUse();
        const Dataset& dataset = *cells.dataset;
        const Job& job = arguments.job;
        refuseToOverwrite(arguments.output, std::span(&reconstruction_, 1));
        CellGraph graph;
        Findings findings{.dataset = &dataset, .graph = &graph, .typeColours = cells.typeColours};
        if (withEdges) {
            const bool given = graphOptions_ != GraphOptions();
            graph = buildCellGraph(dataset.cells, given ? graphOptions_ : project.settings.graph,
                                   cells.interactions ? cells.interactions->run : arguments.run,
                                   job, NearbyPairs::Omitted);
        }
        if (withEdges && !reconstruction_.empty()) {
            findings.reconstruction = readEdgeTable(reconstruction_, dataset.cells, job);
        } else if (withEdges && cells.interactions) {
            findings.reconstruction = edgeTable(
                dataset.cells, cells.interactions->pairs, project.view.threshold,
                measurePairs(dataset.expression, cells.interactions->options.pairsFile, job), job);
        }
        printNotes(exportFindings(arguments.output, findings, options_, arguments.job));
    }

private:
    ExchangeOptions options_;
    std::filesystem::path reconstruction_;
    GraphOptions graphOptions_;
};

} // namespace

std::unique_ptr<Command> exportCommand() {
    return std::make_unique<Export>();
}

} // namespace juxta::cli
