#include "app/cli/command.h"
#include "core/results/folders.h"
#include "core/results/sample_table.h"

namespace juxta::cli {
namespace {

class Samples : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "samples",
                .summary = "Write statistics for each sample and cell type.",
                .output = "The table: .csv, .tsv or .parquet."};
    }

    Settings settings() override { return settingsOf(options_); }

    void run(const Arguments& arguments) override {
        const Dataset dataset = openAndReport(arguments);
        const CellGraph graph = buildCellGraph(dataset.cells, options_, arguments.run,
                                               arguments.job, NearbyPairs::Omitted);
        exportTable(arguments.output, sampleTable(dataset, graph), dataset, arguments.job);
    }

private:
    GraphOptions options_;
};

} // namespace

std::unique_ptr<Command> samplesCommand() {
    return std::make_unique<Samples>();
}

} // namespace juxta::cli
