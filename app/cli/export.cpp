#include "app/cli/command.h"
#include "core/exchange/exchange.h"
#include "core/io/pair_tables.h"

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
        Dataset dataset = openAndReport(arguments);
        dataset.sources.push_back(reconstruction_);
        CellGraph graph;
        Findings findings{.dataset = &dataset,
                          .graph = &graph,
                          .typeColours = paletteColours(dataset.cells.types.names.size())};
        if (withEdges) {
            graph = buildCellGraph(dataset.cells, graphOptions_, arguments.run, arguments.job,
                                   NearbyPairs::Omitted);
        }
        if (withEdges && !reconstruction_.empty()) {
            findings.reconstruction = readEdgeTable(reconstruction_, dataset.cells, arguments.job);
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
