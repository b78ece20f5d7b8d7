#pragma once

#include "core/base/run_options.h"
#include "core/io/open_dataset.h"
#include "core/regions/region_file.h"

namespace juxta {
struct Project;
}

namespace juxta::cli {

/// A subcommand. It declares its flags as settings, and main() does the parsing.
class Command {
public:
    struct Description {
        std::string name;
        std::string summary;
        std::string output;      ///< Help for -o; empty for a command that writes no file
        bool readsData = true;   ///< Takes PATH, or separate tables
        bool sharesWork = false; ///< Among the ranks of mpirun or srun
    };

    /// What main() has parsed for every command.
    struct Arguments {
        DataSource source;
        ImportOptions import;
        RegionChoice region;
        std::filesystem::path output;
        RunOptions run;
        Job job;
    };

    virtual ~Command() = default;
    [[nodiscard]] virtual Description describe() const = 0;
    virtual Settings settings() = 0;
    virtual void run(const Arguments& arguments) = 0;
};

std::unique_ptr<Command> infoCommand();
std::unique_ptr<Command> neighboursCommand();
std::unique_ptr<Command> samplesCommand();
std::unique_ptr<Command> clusterCommand();
std::unique_ptr<Command> groupsCommand();
std::unique_ptr<Command> regionsCommand();
std::unique_ptr<Command> interactCommand();
std::unique_ptr<Command> signallingCommand();
std::unique_ptr<Command> sweepCommand();
std::unique_ptr<Command> segmentCommand();
std::unique_ptr<Command> replayCommand();
std::unique_ptr<Command> reportCommand();
std::unique_ptr<Command> exportCommand();
std::unique_ptr<Command> figureCommand();
std::unique_ptr<Command> simulateCommand();

/// Within the output, for the work of a segmentation that a rerun may resume.
constexpr const char* unfinishedFolder = "unfinished";
/// The folder itself stays if it holds anything else, which would be the user's.
void removeUnfinished(const std::filesystem::path& folder);

void printNotes(const std::vector<std::string>& notices);

/// Opens the data, cuts it down to the region if there is one, and prints its notices. Of a project
/// it gives the cells in use, with their types.
Dataset openAndReport(const Command::Arguments& arguments);

/// The same, with a project's results unless a region is given.
Project openWithResults(const Command::Arguments& arguments);

/// Leaves in a folder of results which region they are of, whatever the command.
void recordRegion(const Command::Arguments& arguments);

/// A job that prints each stage, and some of the epochs, to stderr.
Job consoleJob();

} // namespace juxta::cli
