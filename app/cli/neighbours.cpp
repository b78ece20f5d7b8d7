#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/results/folders.h"

#include <iostream>

namespace juxta::cli {
namespace {

class Neighbours : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "neighbours",
                .summary = "Build the graph of proximal and intermediate-range cells.",
                .output = "The edge table: .csv, .tsv or .parquet."};
    }

    Settings settings() override { return settingsOf(options_); }

    void run(const Arguments& arguments) override {
        const Dataset dataset = openAndReport(arguments);
        const CellGraph graph = buildCellGraph(dataset.cells, options_, arguments.run,
                                               arguments.job, NearbyPairs::Omitted);
        exportTable(arguments.output, neighbourTable(dataset.cells, graph), dataset, arguments.job);
        std::cerr << counted(graph.proximal.size(), "proximal edge") << ", "
                  << counted(graph.intermediate.size(), "intermediate edge") << '\n';
    }

private:
    GraphOptions options_;
};

} // namespace

std::unique_ptr<Command> neighboursCommand() {
    return std::make_unique<Neighbours>();
}

} // namespace juxta::cli
