#include "app/cli/command.h"
#include "app/cli/ranks.h"
#include "core/base/parallel.h"
#include "core/learn/device.h"

#include <CLI/CLI.hpp>
#include <format>
#include <iostream>

namespace juxta::cli {
namespace {

constexpr int badInput = 2;

void addFlags(CLI::App& app, const Settings& settings) {
    for (const Setting& setting : settings) {
        const std::string names =
            (setting.aliases.empty() ? "" : setting.aliases + ",") + "--" + setting.key;
        const auto assign = [setting](const std::string& value) { setting.assign(value); };
        if (std::holds_alternative<bool*>(setting.target)) {
            const auto turn = [assign](std::int64_t count) { assign(count > 0 ? "on" : "off"); };
            app.add_flag_function(std::format("{},!--no-{}", names, setting.key), turn,
                                  std::format("{} [{}]", setting.help, setting.text()));
        } else {
            const std::string usual = setting.text().empty() ? "" : "; default " + setting.text();
            app.add_option_function<std::string>(
                   names, assign, std::format("{} [{}{}]", setting.help, setting.accepted(), usual))
                ->type_name("VALUE");
        }
    }
}

/// The values of the flags that commands share.
struct Shared {
    Command::Arguments arguments;
    std::filesystem::path path;
    SeparateTables tables;
    int threads = 0;

    void addInputFlags(CLI::App& app) {
        auto* whole = app.add_option(
            "PATH,-i,--input", path,
            "A table, an .h5ad file, a Zarr store, an instrument's folder or a project.");
        auto* expression = app.add_option("--expression", tables.expression,
                                          "In place of PATH: cells by genes, or genes by cells.");
        auto* coordinates = app.add_option("--coordinates", tables.coordinates,
                                           "With --expression: X and Y of each cell.");
        app.add_option("--types", tables.types, "With --expression: the type of each cell.")
            ->needs(expression);
        expression->needs(coordinates)->excludes(whole);
        coordinates->needs(expression);
        addFlags(*app.add_option_group("Import"), settingsOf(arguments.import));
        addFlags(*app.add_option_group("Region"), settingsOf(arguments.region));
    }

    void run(Command& command, Ranks& ranks) {
        if (command.describe().readsData && path.empty() && tables.expression.empty()) {
            throw InputError("Give a PATH, or --expression and --coordinates.");
        }
        arguments.source = path.empty() ? DataSource(tables) : DataSource(path);
        if (command.describe().sharesWork) {
            ranks.join();
        }
        ranks.chooseDevice(arguments.run);
        arguments.job = team::leads() ? consoleJob() : Job();
        setThreadCount(threads > 0 ? threads : ranks.threads());
        std::ignore = describeDevice(arguments.run); // Refuses a bad device before any work
        command.run(arguments);
        if (team::leads()) {
            recordRegion(arguments);
        }
    }
};

int parseAndRun(int argc, char** argv, Ranks& ranks) {
    CLI::App app("Juxta without a window: segmentation and cell-cell interactions.", "juxta-cli");
    app.set_version_flag("--version", JUXTA_VERSION);
    app.require_subcommand(1);
    app.fallthrough();

    Shared shared;
    const std::array commands = {infoCommand(),       neighboursCommand(), samplesCommand(),
                                 clusterCommand(),    regionsCommand(),    interactCommand(),
                                 signallingCommand(), groupsCommand(),     sweepCommand(),
                                 segmentCommand(),    replayCommand(),     exportCommand(),
                                 figureCommand(),     reportCommand(),     simulateCommand()};
    const auto addCommonFlags = [&](CLI::App& to) {
        addFlags(to, settingsOf(shared.arguments.run));
        to.add_option("--threads", shared.threads, "Threads to use. [default: every core]")
            ->check(CLI::Range(1, 1024));
        to.add_option("--device", shared.arguments.run.device,
                      "Where to train. [auto, cpu, cuda, cuda:N; default auto]");
    };
    addCommonFlags(app);
    for (const auto& command : commands) {
        const Command::Description description = command->describe();
        CLI::App& sub = *app.add_subcommand(description.name, description.summary);
        sub.allow_non_standard_option_names(); // The paper's -fp, -fn and -lr
        if (description.readsData) {
            shared.addInputFlags(sub);
        }
        if (!description.output.empty()) {
            sub.add_option("-o,--output", shared.arguments.output, description.output)->required();
        }
        addFlags(sub, command->settings());
        addCommonFlags(sub);
        sub.callback([&] { shared.run(*command, ranks); });
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& problem) {
        return app.exit(problem) == 0 ? 0 : badInput;
    }
    return 0;
}

} // namespace
} // namespace juxta::cli

int main(int argc, char** argv) {
    juxta::cli::Ranks ranks({argv, static_cast<std::size_t>(argc)});
    try {
        return ranks.leave(juxta::cli::parseAndRun(argc, argv, ranks));
    } catch (const juxta::InputError& problem) {
        return ranks.leave(juxta::cli::badInput, "Error: ", problem.what());
    } catch (const std::exception& failure) {
        return ranks.leave(1, "Juxta failed: ", failure.what());
    }
}
