#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/io/conventions.h"
#include "core/results/group_tables.h"

#include <format>
#include <iostream>

namespace juxta::cli {
namespace {

/// Without a name, the first group that is not `taken`.
std::int32_t groupNamed(const Labels& groups, const std::string& name, std::int32_t taken) {
    if (name.empty()) {
        return taken == 0 ? 1 : 0;
    }
    const auto found = std::ranges::find(groups.names, lowerCase(name), lowerCase);
    if (found == groups.names.end()) {
        throw InputError(std::format("There is no group \"{}\". Choose among {}.", name,
                                     listSome(groups.names, 10)));
    }
    return static_cast<std::int32_t>(found - groups.names.begin());
}

void printFound(const char* what, const GroupDifferences& differences, double fdr) {
    const auto within = [&](double limit) {
        return withCommas(std::ranges::count_if(
            differences, [&](const GroupDifference& row) { return row.fdr <= limit; }));
    };
    std::cerr << std::format("  {:<14}{} of {} tested differ at an FDR of {}\n", what, within(fdr),
                             within(1), fdr);
}

class Groups : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "groups",
                .summary = "Compare two groups of samples: types, genes, contacts and signals.",
                .output = "The folder for the results."};
    }

    Settings settings() override {
        Settings all = {
            {.key = "groups", .help = "A table of sample and group.", .target = &file_},
            {.key = "first",
             .help = "The group to compare against, such as the control. Without it, the first in "
                     "the table.",
             .target = &first_},
            {.key = "second",
             .help = "The other group, where the table has more than two.",
             .target = &second_}};
        std::ranges::move(settingsOf(signalling_), std::back_inserter(all));
        std::ranges::move(settingsOf(graph_), std::back_inserter(all));
        return all;
    }

    void run(const Arguments& arguments) override {
        if (file_.empty()) {
            throw InputError("Give --groups, a table with the columns sample and group.");
        }
        Dataset dataset = openAndReport(arguments);
        dataset.sources.insert(dataset.sources.end(), {file_, signalling_.pairsFile});
        const Labels groups = readSampleGroups(file_, dataset.cells, arguments.job);
        if (groups.names.size() < 2) {
            throw InputError(file_, "", "puts the samples in only one group. Give it two.");
        }
        if (groups.names.size() > 2 && second_.empty()) {
            throw InputError(file_, "",
                             std::format("has the groups {}. Choose two with --first and --second.",
                                         listSome(groups.names, 10)));
        }
        const std::int32_t first = groupNamed(groups, first_, groupNamed(groups, second_, 0));
        const GroupComparison result =
            compareGroups(dataset, groups, first, groupNamed(groups, second_, first), graph_,
                          signalling_, arguments.run, arguments.job);
        printNotes(result.notices);
        writeGroupComparison(arguments.output, dataset, result, arguments.job);
        std::cerr << std::format("{} ({}) against {} ({})\n", result.secondName,
                                 counted(result.samples.size() - result.firstCount, "sample"),
                                 result.firstName, counted(result.firstCount, "sample"));
        if (!result.obstacle.empty()) {
            std::cerr << result.obstacle << '\n';
            return;
        }
        printFound("Composition:", result.composition, signalling_.fdr);
        printFound("Genes:", result.genes, signalling_.fdr);
        printFound("Contacts:", result.contacts, signalling_.fdr);
        printFound("Signals:", result.signalling, signalling_.fdr);
    }

private:
    std::filesystem::path file_;
    std::string first_;
    std::string second_;
    SignallingOptions signalling_;
    GraphOptions graph_;
};

} // namespace

std::unique_ptr<Command> groupsCommand() {
    return std::make_unique<Groups>();
}

} // namespace juxta::cli
