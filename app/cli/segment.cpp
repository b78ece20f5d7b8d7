#include "app/cli/command.h"
#include "core/results/folders.h"

#include <format>
#include <iostream>

namespace juxta::cli {
namespace {

class Segment : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "segment",
                .summary = "Train Segger and assign transcripts to cells.",
                .output = "The folder for the results, which can itself be opened."};
    }

    Settings settings() override { return settingsOf(options_); }

    void run(const Arguments& arguments) override {
        const Dataset dataset = openAndReport(arguments);
        requireFolderForSegmentation(arguments.output, dataset);
        const SegmentationResult result = segment(dataset, options_, arguments.run, arguments.job);
        writeSegmentation(arguments.output, result, arguments.job);
        for (const SegmentationQuality& row : result.quality) {
            std::cerr << std::format("{:<20}{:>9} cells  {:5.1f}% assigned  MECR {:.3f}\n",
                                     row.label, row.cells, 100 * row.assignedShare, row.mecr);
        }
    }

private:
    SegmentationOptions options_;
};

} // namespace

std::unique_ptr<Command> segmentCommand() {
    return std::make_unique<Segment>();
}

} // namespace juxta::cli
