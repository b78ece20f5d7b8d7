#pragma once

#include "core/experiments/plan.h"
#include "core/interactions/assessment.h"
#include "core/interactions/inferred_genes.h"

namespace juxta {

/// The outcome at one point of a plan.
struct Fit {
    Assessment model;
    std::vector<Assessment> baselines;
    std::vector<double> curve; ///< Held-out AP after each epoch
    double seconds = 0;
    std::string failure; ///< Why there are no scores, or else empty
};

/// A plan on one tissue, as far as it has come. A copy is a cheap snapshot.
struct Sweep {
    SweepPlan plan;
    std::shared_ptr<const Dataset> dataset;
    std::shared_ptr<const CellGraph> graph;
    bool ownGraph = false; ///< The user gave its edges
    RunOptions run;

    std::shared_ptr<const InferredGenes> genes; ///< From a run, for the next with this digest

    /// Of the data, the graph and the settings, and not of the experiment or its lists.
    std::string digest;
    std::filesystem::path folder;                 ///< Of the stored fits; empty to keep none
    std::vector<std::shared_ptr<const Fit>> fits; ///< For each point; null until it has run

    [[nodiscard]] std::size_t finished() const {
        return fits.size() - std::ranges::count(fits, nullptr);
    }
    [[nodiscard]] bool complete() const { return finished() == fits.size(); }
};

/// Gives a sweep its digest, and the fits of its plan that are stored under `store`. The digest
/// names their folder there, so other data or settings never meet them.
Sweep resumed(Sweep sweep, const std::filesystem::path& store, const Job& job);

/// Seconds for the fits that are missing, at the pace of the finished ones if there are any.
double estimateSeconds(const Sweep& sweep);

/// "40 s", "12 min", "3.5 h"
std::string roughDuration(double seconds);

/// Makes the missing fits, side by side as far as cores and memory allow, and stores each at once.
/// `onFit` is called on this thread with the index of each new one, also just before Cancelled.
/// Returns the notices of runOnDevice().
std::vector<std::string> runSweep(Sweep& sweep, const Job& job,
                                  const std::function<void(std::size_t)>& onFit = {});

} // namespace juxta
