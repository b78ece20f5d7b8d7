#include "core/project/replay.h"

#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/data/digest.h"
#include "core/data/team.h"
#include "core/io/output_file.h"
#include "core/io/sample_sheet.h"
#include "core/results/folders.h"
#include "core/results/signalling_charts.h"
#include "core/results/signalling_folder.h"
#include "core/results/type_tables.h"

#include <format>
#include <fstream>
#include <iostream>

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

/// A folder for each sample, in which a record says what it is for, and then that it is finished.
class SheetRun {
public:
    SheetRun(const Recipe& recipe, const Command::Arguments& arguments)
        : recipe_(&recipe), arguments_(&arguments) {}

    void run(std::vector<ListedSample> samples) const {
        const std::size_t finished =
            std::erase_if(samples, std::bind_front(&SheetRun::isFinished, this));
        if (finished > 0) {
            printNotes({"Keeping " + counted(finished, "finished sample") + "."});
        }
        team::waitForAll(); // Or a late rank would see other samples finished
        std::size_t failures = 0;
        for (std::size_t next = team::rank(); next < samples.size(); next += team::size()) {
            failures += attempt(samples[next]) ? 0 : 1;
        }
        if (failures = team::combined(failures); failures > 0) {
            throw InputError(counted(failures, "sample") +
                             " failed. The others are finished, and "
                             "the same command tries only these again.");
        }
    }

private:
    static constexpr const char* recordName = "replay.about.txt";
    static constexpr const char* finishedLine = "Finished\n";

    [[nodiscard]] std::string recordOf(const ListedSample& sample) const {
        ImportOptions import = arguments_->import;
        return std::format(
            "Data: {}\nSteps and settings: {:016x}\n", sample.data.string(),
            digestOf(std::array{digestOfRecipe(*recipe_), digestOfSettings(settingsOf(import))}));
    }

    [[nodiscard]] bool isFinished(const ListedSample& sample) const {
        const fs::path folder = arguments_->output / sample.name;
        std::string found;
        std::getline(std::ifstream(folder / recordName), found, '\0');
        if (found.empty()) {
            requireEmptyFolder(folder);
        } else if (!found.starts_with(recordOf(sample))) {
            throw InputError(folder, "",
                             "holds results of other data or settings. Choose another folder.");
        }
        return found.ends_with(finishedLine);
    }

    /// Bad data in one sample does not cost the others their turn.
    [[nodiscard]] bool attempt(const ListedSample& sample) const {
        const team::Scope alone(nullptr);
        const Job& job = arguments_->job;
        const fs::path folder = arguments_->output / sample.name;
        try {
            std::cerr << "Starting " + sample.name + '\n';
            writeTextFile(folder / recordName, recordOf(sample));
            const Origin origin{.source = sample.data, .options = arguments_->import};
            const Replay result =
                replay(*recipe_, origin, std::make_shared<Dataset>(origin.read(job)), nullptr,
                       arguments_->run.device, job, folder / unfinishedFolder);
            for (const std::string& notice : result.notices) {
                printNotes({sample.name + ": " + notice});
            }
            writeResults(folder, result.project, job);
            writeTextFile(folder / recordName, recordOf(sample) + finishedLine);
            removeUnfinished(folder / unfinishedFolder);
            return true;
        } catch (const InputError& problem) {
            std::cerr << std::format("Error in {}: {}\n", sample.name, problem.what());
            // So that the sheet or the settings can be corrected.
            removeUnfinished(folder / unfinishedFolder);
            std::error_code ignored;
            if (!fs::exists(folder / "project.juxta", ignored)) {
                fs::remove(folder / recordName, ignored);
            }
            return false;
        }
    }

    const Recipe* recipe_;
    const Command::Arguments* arguments_;
};

class ReplayCommand : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "replay",
                .summary = "Run the steps of the project PATH again, on its own data or on other.",
                .output = "A new folder for the results and their project.",
                .sharesWork = true};
    }

    Settings settings() override {
        return {{.key = "on",
                 .help = "Other data, read with this command's import settings.",
                 .target = &other_},
                {.key = "samples",
                 .help = "In place of --on: a table of sample and path. Each sample gets a folder, "
                         "and a run that was stopped resumes.",
                 .target = &sheet_}};
    }

    void run(const Arguments& arguments) override {
        const auto* file = std::get_if<fs::path>(&arguments.source);
        if (file == nullptr || !isProject(*file) || !arguments.region.file.empty()) {
            throw InputError("replay takes a .juxta project, and works on the whole tissue. Save "
                             "one from the window.");
        }
        if (!sheet_.empty() && !other_.empty()) {
            throw InputError("Give --on or --samples, not both.");
        }
        const Job& job = arguments.job;
        const Recipe recipe = readRecipe(*file, job);
        if (!sheet_.empty()) {
            SheetRun(recipe, arguments).run(readSampleSheet(sheet_, job));
            return;
        }
        if (!team::isAlone()) {
            throw InputError(
                "Ranks share out the samples of a sheet. Give --samples, or start one process.");
        }
        requireEmptyFolder(arguments.output);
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
    fs::path sheet_;
};

} // namespace

std::unique_ptr<Command> replayCommand() {
    return std::make_unique<ReplayCommand>();
}

} // namespace juxta::cli
