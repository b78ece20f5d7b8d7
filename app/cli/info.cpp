#include "app/cli/command.h"
#include "core/results/summary.h"

#include <format>
#include <iostream>
#include <nlohmann/json.hpp>

namespace juxta::cli {
namespace {

class Info : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "info", .summary = "Say what a data set holds and what was filtered."};
    }

    Settings settings() override {
        return {{.key = "json", .help = "Print JSON.", .target = &json_}};
    }

    void run(const Arguments& arguments) override {
        const Dataset dataset = openAndReport(arguments);
        if (!json_) {
            for (const Fact& fact : summarise(dataset)) {
                std::cout << std::format("{:<22}{:>14}\n", fact.label, fact.value);
            }
            return;
        }
        const nlohmann::ordered_json summary = {
            {"cells", dataset.cells.size()},
            {"genes", dataset.expression.genes.size()},
            {"cell_types", dataset.cells.types.names.size()},
            {"samples", dataset.cells.sampleCount()},
            {"transcripts_read", dataset.summary.transcriptsRead},
            {"transcripts", dataset.transcripts->size()},
            {"low_quality", dataset.summary.lowQuality},
            {"controls", dataset.summary.controls},
            {"invalid", dataset.summary.invalid},
            {"ligand_receptor_pairs", completeBuiltInPairs(dataset)},
            {"nuclei", dataset.nuclei.size()},
            {"values", juxta::describe(dataset.expression.kind)},
            {"length_unit", dataset.lengthUnit()},
            {"simulated", dataset.simulated},
            {"notices", noticesOf(dataset)}};
        std::cout << summary.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
    }

private:
    bool json_ = false;
};

} // namespace

std::unique_ptr<Command> infoCommand() {
    return std::make_unique<Info>();
}

} // namespace juxta::cli
