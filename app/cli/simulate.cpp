#include "core/simulation/simulate.h"

#include "app/cli/command.h"
#include "core/io/xenium.h"

namespace juxta::cli {
namespace {

class Simulate : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "simulate",
                .summary = "Write a simulated tissue; by default, the demo.",
                .output = "The folder to write.",
                .readsData = false};
    }

    Settings settings() override { return settingsOf(options_); }

    void run(const Arguments& arguments) override {
        writeXeniumFolder(arguments.output, simulateTissue(options_, arguments.run, arguments.job),
                          {}, arguments.job);
    }

private:
    SimulationOptions options_;
};

} // namespace

std::unique_ptr<Command> simulateCommand() {
    return std::make_unique<Simulate>();
}

} // namespace juxta::cli
