#include "app/cli/command.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/data/team.h"
#include "core/experiments/folder.h"
#include "core/experiments/summary.h"
#include "core/experiments/tables.h"
#include "core/io/pair_tables.h"

#include <iostream>

namespace juxta::cli {
namespace {

/// Every rank stores its fits in the folder, where the lead then finds them.
void fitOwnShare(const Sweep& sweep, const Job& job) {
    Sweep share = sweep;
    share.plan.points.clear();
    std::size_t missing = 0;
    for (std::size_t point = 0; point < sweep.fits.size(); ++point) {
        if (!sweep.fits[point] && missing++ % team::size() == team::rank()) {
            share.plan.points.push_back(sweep.plan.points[point]);
        }
    }
    share.fits.assign(share.plan.points.size(), nullptr);
    team::waitForAll(); // Or a late rank would see other fits missing
    {
        const team::Scope alone(nullptr);
        printNotes(runSweep(share, job));
    }
    team::waitForAll();
}

class SweepCommand : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "sweep",
                .summary = "Run the TENET paper's experiments, or an ablation.",
                .output = "The folder for the results. A sweep that was stopped resumes in it.",
                .sharesWork = true};
    }

    Settings settings() override {
        Settings all = settingsOf(options_);
        all.push_back({.key = "adjacency",
                       .aliases = "-a",
                       .help = "Your own graph, as source,target ids or a square 0/1 matrix.",
                       .target = &adjacency_});
        std::ranges::move(settingsOf(graphOptions_), std::back_inserter(all));
        std::ranges::move(sweptSettingsOf(model_), std::back_inserter(all));
        return all;
    }

    void run(const Arguments& arguments) override {
        const std::filesystem::path& folder = arguments.output;
        Sweep sweep = resumed(open(arguments), fitsIn(folder), arguments.job);
        if (team::leads()) {
            if (const std::string notice = claimFolder(folder, sweep); !notice.empty()) {
                printNotes({notice});
            }
            if (sweep.finished() > 0) {
                std::cerr << "Reusing " << counted(sweep.finished(), "stored fit") << '\n';
            }
        }
        if (!team::isAlone()) {
            fitOwnShare(sweep, arguments.job);
            if (!team::leads()) {
                return;
            }
            sweep = resumed(std::move(sweep), fitsIn(folder), arguments.job);
        }
        const team::Scope alone(nullptr);
        Stopwatch sinceWriting;
        printNotes(runSweep(sweep, arguments.job, [&](std::size_t) {
            constexpr double secondsBetweenWritings = 10;
            if (sinceWriting.seconds() > secondsBetweenWritings) {
                writeSweep(folder, sweep, options_.published);
                sinceWriting = {};
            }
        }));
        writeSweep(folder, sweep, options_.published);
        const std::string failures = describeFailures(sweep);
        if (std::ranges::none_of(sweep.fits,
                                 [](const auto& fit) { return fit->failure.empty(); })) {
            throw InputError(failures);
        }
        std::cerr << summaryText(sweep, options_.published)
                  << (failures.empty() ? "" : "Note: " + failures + '\n');
    }

private:
    [[nodiscard]] Sweep open(const Arguments& arguments) const {
        if (options_.experiment == Experiment::Noise &&
            (model_.falseEdges > 0 || model_.missingEdges > 0)) {
            throw InputError("This experiment sets the noise itself. Give --noise-levels in place "
                             "of --fp and --fn.");
        }
        const team::Scope alone(nullptr); // Each rank reads all the data
        SweepPlan plan = planSweep(options_, model_);
        const auto dataset = std::make_shared<Dataset>(openAndReport(arguments));
        dataset->sources.insert(dataset->sources.end(), {adjacency_, model_.pairsFile});
        const Cells& cells = dataset->cells;
        const Job& job = arguments.job;
        return {.plan = std::move(plan),
                .dataset = dataset,
                .graph = std::make_shared<CellGraph>(
                    adjacency_.empty()
                        ? buildCellGraph(cells, graphOptions_, arguments.run, job)
                        : adoptCellGraph(cells, readCellEdges(adjacency_, cells, job),
                                         graphOptions_, job)),
                .ownGraph = !adjacency_.empty(),
                .run = arguments.run};
    }

    SweepOptions options_;
    std::filesystem::path adjacency_;
    GraphOptions graphOptions_ = benchmarkGraph();
    InteractionOptions model_;
};

} // namespace

std::unique_ptr<Command> sweepCommand() {
    return std::make_unique<SweepCommand>();
}

} // namespace juxta::cli
