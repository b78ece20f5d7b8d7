#include "ui/figures/report.h"

#include "app/cli/command.h"
#include "app/cli/fonts.h"

namespace juxta::cli {
namespace {

class Report : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "report",
                .summary = "Write the data's summary, and a project's results, as a web page.",
                .output = "The .html file to write."};
    }

    Settings settings() override { return {}; }

    void run(const Arguments& arguments) override {
        const Fonts fonts;
        ui::writeReport(arguments.output, openWithResults(arguments), arguments.job);
    }
};

} // namespace

std::unique_ptr<Command> reportCommand() {
    return std::make_unique<Report>();
}

} // namespace juxta::cli
