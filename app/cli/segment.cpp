#include "app/cli/command.h"
#include "core/data/team.h"
#include "core/project/project_file.h"
#include "core/results/folders.h"

#include <format>
#include <iostream>

namespace juxta::cli {
namespace {

namespace fs = std::filesystem;

class Segment : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "segment",
                .summary = "Train Segger and assign transcripts to cells.",
                .output = "The folder for the results, which can itself be opened.",
                .sharesWork = true};
    }

    Settings settings() override { return settingsOf(options_); }

    void run(const Arguments& arguments) override {
        const SegmentationResult result = openAndSegment(arguments);
        writeSegmentation(arguments.output, result, arguments.job);
        if (!team::leads()) {
            return;
        }
        if (result.model->segger && options_.modelFile.empty()) {
            saveModel(arguments.output / "model.segger", *result.model);
        }
        removeUnfinished(arguments.output / unfinishedFolder);
        for (const SegmentationQuality& row : result.quality) {
            std::cerr << std::format("{:<20}{:>9} cells  {:5.1f}% assigned  MECR {}\n", row.label,
                                     row.cells, 100 * row.assignedShare,
                                     std::isnan(row.mecr) ? "not measurable"
                                                          : std::format("{:.3f}", row.mecr));
        }
    }

private:
    /// What the result does not share of the data is freed before the writing.
    [[nodiscard]] SegmentationResult openAndSegment(const Arguments& arguments) const {
        const auto* path = std::get_if<fs::path>(&arguments.source);
        if (!team::isAlone() &&
            (!arguments.import.comparison.empty() || !arguments.region.file.empty() ||
             (path != nullptr && isProject(*path)))) {
            throw InputError("A project, --compare and --region need the whole slide in one "
                             "process. Leave them out, or start one process.");
        }
        const Dataset dataset = openAndReport(arguments);
        requireFolderForSegmentation(arguments.output, dataset);
        if (dataset.transcripts->size() > 0 && team::leads()) {
            std::cerr << "Estimate: " << estimateCost(dataset, options_).text() << '\n';
        }
        return segment(dataset, options_, arguments.run, arguments.job,
                       arguments.output / unfinishedFolder);
    }

    SegmentationOptions options_;
};

} // namespace

void removeUnfinished(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == ".tile" || entry.path().extension() == ".network") {
            fs::remove(entry, ignored);
        }
    }
    if (fs::is_directory(folder, ignored)) {
        fs::remove(folder, ignored);
    }
}

std::unique_ptr<Command> segmentCommand() {
    return std::make_unique<Segment>();
}

} // namespace juxta::cli
