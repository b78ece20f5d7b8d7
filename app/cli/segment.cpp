#include "app/cli/command.h"
#include "core/results/folders.h"

#include <format>
#include <iostream>

namespace juxta::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* resumeFolder = "unfinished";

void printEstimate(const SegmentationCost& cost) {
    const std::string time = cost.seconds < 100 ? std::format("{:.0f} s", std::ceil(cost.seconds))
                                                : std::format("{:.0f} min", cost.seconds / 60);
    std::cerr << std::format("Estimate: {} and {:.1f} GiB of memory\n", time,
                             std::max(cost.bytes / (1 << 30), 0.1));
}

/// The folder itself stays if it holds anything else, which would be the user's.
void removeTiles(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == ".tile") {
            fs::remove(entry, ignored);
        }
    }
    if (fs::is_directory(folder, ignored)) {
        fs::remove(folder, ignored);
    }
}

class Segment : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "segment",
                .summary = "Train Segger and assign transcripts to cells.",
                .output = "The folder for the results, which can itself be opened."};
    }

    Settings settings() override { return settingsOf(options_); }

    void run(const Arguments& arguments) override {
        const SegmentationResult result = openAndSegment(arguments);
        writeSegmentation(arguments.output, result, arguments.job);
        const fs::path modelFile = arguments.output / "model.segger";
        std::error_code absent;
        if (result.model->segger && !fs::equivalent(modelFile, options_.modelFile, absent)) {
            saveModel(modelFile, *result.model);
        }
        removeTiles(arguments.output / resumeFolder);
        for (const SegmentationQuality& row : result.quality) {
            std::cerr << std::format("{:<20}{:>9} cells  {:5.1f}% assigned  MECR {:.3f}\n",
                                     row.label, row.cells, 100 * row.assignedShare, row.mecr);
        }
    }

private:
    /// What the result does not share of the data is freed before the writing.
    [[nodiscard]] SegmentationResult openAndSegment(const Arguments& arguments) const {
        const Dataset dataset = openAndReport(arguments);
        requireFolderForSegmentation(arguments.output, dataset);
        if (dataset.transcripts->size() > 0) {
            printEstimate(estimateCost(dataset, options_));
        }
        return segment(dataset, options_, arguments.run, arguments.job,
                       arguments.output / resumeFolder);
    }

    SegmentationOptions options_;
};

} // namespace

std::unique_ptr<Command> segmentCommand() {
    return std::make_unique<Segment>();
}

} // namespace juxta::cli
