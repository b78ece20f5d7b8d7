#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/results/region_tables.h"

#include <format>
#include <iostream>

namespace juxta::cli {
namespace {

class CompareRegions : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "regions",
                .summary = "Compare a region with another, or with the rest of the tissue.",
                .output = "The folder for the results."};
    }

    Settings settings() override {
        Settings all = {
            {.key = "regions", .help = "GeoJSON with the regions.", .target = &file_},
            {.key = "first", .help = "The region's name, if there are several.", .target = &first_},
            {.key = "second",
             .help = "The region to compare it with, in place of the rest.",
             .target = &second_}};
        std::ranges::move(settingsOf(graphOptions_), std::back_inserter(all));
        std::ranges::move(settingsOf(options_), std::back_inserter(all));
        return all;
    }

    void run(const Arguments& arguments) override {
        if (file_.empty()) {
            throw InputError("Give a GeoJSON file of regions with --regions.");
        }
        const RegionFile read = readRegions(file_, arguments.job);
        Dataset dataset = openAndReport(arguments);
        dataset.sources.insert(dataset.sources.end(), {file_, options_.pairsFile});
        const RegionFile file = placedOn(dataset, read, arguments.region.units);
        RegionComparison result = compareRegions(
            dataset, requireRegion(file, first_, "--first"),
            second_.empty() ? std::nullopt
                            : std::optional(requireRegion(file, second_, "--second")),
            graphOptions_, options_, arguments.run, arguments.job);
        result.notices.insert(result.notices.begin(), file.notices.begin(), file.notices.end());
        writeRegionComparison(arguments.output, result, dataset, arguments.job);
        printNotes(result.notices);
        const auto& [first, second] = result.sides;
        std::cerr << std::format("{} ({}) against {} ({})\n{}\n", first.name,
                                 counted(first.cells.size(), "cell"), second.name,
                                 counted(second.cells.size(), "cell"), cellsAreNoReplicates);
    }

private:
    std::filesystem::path file_;
    std::string first_;
    std::string second_;
    GraphOptions graphOptions_;
    SignallingOptions options_;
};

} // namespace

std::unique_ptr<Command> regionsCommand() {
    return std::make_unique<CompareRegions>();
}

} // namespace juxta::cli
