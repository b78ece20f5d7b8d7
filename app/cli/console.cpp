#include "app/cli/command.h"
#include "core/data/digest.h"
#include "core/data/team.h"
#include "core/io/output_file.h"
#include "core/project/project_file.h"
#include "core/results/summary.h"

#include <format>
#include <iostream>

namespace juxta::cli {

void printNotes(const std::vector<std::string>& notices) {
    if (!team::leads()) {
        return;
    }
    for (const std::string& notice : notices) {
        std::cerr << "Note: " << notice << '\n';
    }
}

namespace {

std::optional<Project> projectIn(const Command::Arguments& arguments) {
    const auto* file = std::get_if<std::filesystem::path>(&arguments.source);
    if (file == nullptr || !isProject(*file)) {
        return std::nullopt;
    }
    ImportOptions given = arguments.import;
    ImportOptions none;
    if (digestOfSettings(settingsOf(given)) != digestOfSettings(settingsOf(none))) {
        throw InputError(*file, "", "has its own import settings. Give none with it.");
    }
    refuseToOverwrite(arguments.output, std::span(file, 1));
    return openProject(*file, arguments.job);
}

Dataset restrictAndReport(Dataset whole, const Command::Arguments& arguments) {
    Dataset dataset = restrictedAsChosen(std::move(whole), arguments.region, arguments.job);
    printNotes(noticesOf(dataset));
    return dataset;
}

} // namespace

Dataset openAndReport(const Command::Arguments& arguments) {
    const std::optional<Project> project = projectIn(arguments);
    return restrictAndReport(project
                                 ? *project->inUse().dataset
                                 : openDataset(arguments.source, arguments.job, arguments.import),
                             arguments);
}

Project openWithResults(const Command::Arguments& arguments) {
    if (const auto project = arguments.region.file.empty() ? projectIn(arguments) : std::nullopt) {
        printNotes(noticesOf(*project->inUse().dataset));
        return *project;
    }
    const auto dataset = std::make_shared<Dataset>(openAndReport(arguments));
    return {
        .whole = {.opened = {.dataset = dataset,
                             .typeColours = paletteColours(dataset->cells.types.names.size())}}};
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
