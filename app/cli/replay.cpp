#include "core/project/replay.h"

#include "app/cli/command.h"
#include "core/io/output_file.h"
#include "core/results/folders.h"
#include "core/results/signalling_charts.h"
#include "core/results/signalling_folder.h"
#include "core/results/type_tables.h"

namespace juxta::cli {
namespace {

namespace fs = std::filesystem;

void writeResults(const fs::path& folder, const Project& project, const Job& job) {
    const CellResults& cells = project.inUse();
    const Dataset& dataset = *cells.dataset;
    saveProject(folder / "project.juxta", project, job);
    if (cells.segmentation) {
        SegmentationResult typed = *cells.segmentation;
        typed.dataset = cells.dataset;
        writeSegmentation(folder / "segmentation", typed, job);
    }
    if (cells.typesAreOurs) {
        exportTable(folder / "cell_types.csv", cellTypeTable(dataset.cells), dataset, job);
    }
    if (const auto& result = cells.interactions) {
        writeInteractions(folder / "interactions", dataset, *result, project.view.threshold,
                          measurePairs(dataset.expression, result->options.pairsFile, job), job);
    }
    if (const auto& result = cells.signalling) {
        writeSignalling(folder / "signalling", dataset, *result, job);
        writeSignallingCharts(folder / "signalling", dataset, *result, cells.typeColours, job);
    }
}

class ReplayCommand : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "replay",
                .summary = "Run the steps of the project PATH again, on its own data or on other.",
                .output = "A new folder for the results and their project."};
    }

    Settings settings() override {
        return {{.key = "on",
                 .help = "Other data, read with this command's import settings.",
                 .target = &other_}};
    }

    void run(const Arguments& arguments) override {
        const auto* file = std::get_if<fs::path>(&arguments.source);
        if (file == nullptr || !isProject(*file) || !arguments.region.file.empty()) {
            throw InputError("replay takes a .juxta project, and works on the whole tissue. Save "
                             "one from the window.");
        }
        requireEmptyFolder(arguments.output);
        const Job& job = arguments.job;
        const Recipe recipe = readRecipe(*file, job);
        Replay result;
        if (other_.empty()) {
            const Project saved = openProject(*file, job);
            result = replay(recipe, saved.origin, saved.whole.opened.dataset, &saved.whole.inUse(),
                            arguments.run.device, job);
            result.project.regions = saved.regions;
            result.project.groupOfSample = saved.groupOfSample;
            if (!saved.restriction) {
                result.project.view = saved.view;
            }
        } else {
            const Origin origin{.source = other_, .options = arguments.import};
            result = replay(recipe, origin, std::make_shared<Dataset>(origin.read(job)), nullptr,
                            arguments.run.device, job);
        }
        printNotes(result.notices);
        writeResults(arguments.output, result.project, job);
    }

private:
    fs::path other_;
};

} // namespace

std::unique_ptr<Command> replayCommand() {
    return std::make_unique<ReplayCommand>();
}

} // namespace juxta::cli
