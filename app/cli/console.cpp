#include "app/cli/command.h"
#include "core/io/output_file.h"
#include "core/results/summary.h"

#include <format>
#include <iostream>

namespace juxta::cli {

void printNotes(const std::vector<std::string>& notices) {
    for (const std::string& notice : notices) {
        std::cerr << "Note: " << notice << '\n';
    }
}

Dataset openAndReport(const Command::Arguments& arguments) {
    Dataset dataset =
        restrictedAsChosen(openDataset(arguments.source, arguments.job, arguments.import),
                           arguments.region, arguments.job);
    printNotes(noticesOf(dataset));
    return dataset;
}

void recordRegion(const Command::Arguments& arguments) {
    if (!std::filesystem::is_directory(arguments.output)) {
        return;
    }
    const std::filesystem::path record = arguments.output / "restriction.about.txt";
    const RegionChoice& region = arguments.region;
    if (region.file.empty()) {
        std::filesystem::remove(record); // Of an earlier run
        return;
    }
    writeTextFile(
        record,
        std::format("These results are of one region.\nRegion: {}\nFile: {}\n",
                    requireRegion(readRegions(region.file, {}), region.name, "--region-name").name,
                    std::filesystem::absolute(region.file).string()));
}

Job consoleJob() {
    const auto printStage = [last = std::string()](std::string_view stage, double) mutable {
        if (stage != last) {
            last = stage;
            std::cerr << stage << '\n';
        }
    };
    const auto printEpoch = [](const TrainingHistory& history) {
        const std::size_t epoch = history.loss.size();
        if (epoch % std::max<std::size_t>(1, history.plannedEpochs / 10) == 0) {
            std::cerr << std::format("  epoch {}/{}: loss {:.3f}", epoch, history.plannedEpochs,
                                     history.loss.back());
            for (const TrainingHistory::Curve& curve : history.scores) {
                std::cerr << std::format(", {} {:.3f}", curve.label, curve.values.back());
            }
            std::cerr << '\n';
        }
    };
    return {.onProgress = printStage, .onEpoch = printEpoch};
}

} // namespace juxta::cli
