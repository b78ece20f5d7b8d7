#pragma once

#include "core/interactions/options.h"
#include "core/spatial/cell_graph.h"

namespace juxta {

enum class Experiment : std::uint8_t { Shares, Noise, Ablation };

/// "shares", "noise" or "ablation"
std::string nameOf(Experiment experiment);

struct SweepOptions {
    Experiment experiment = Experiment::Shares;
    std::string shares = "0.1,0.3,0.5,0.7,0.9";
    std::string noiseLevels = "0,0.1,0.2,0.3,0.4,0.5";
    int repeats = 3;
    bool published = true;

    bool operator==(const SweepOptions&) const = default;
};

Settings settingsOf(SweepOptions& options);

/// The graph of the TENET paper's benchmark: five neighbours at any distance, and no others.
GraphOptions benchmarkGraph();

/// The settings of `interact` that a sweep takes, since it makes its own splits and models.
Settings sweptSettingsOf(InteractionOptions& options);

struct Variant {
    std::string key;
    std::string label;
    TenetBlocks blocks;
};

/// What the repeats of a point have in common.
struct Condition {
    double share = 0;
    double falseEdges = 0;
    double missingEdges = 0;
    std::size_t variant = 0; ///< In the plan's list

    auto operator<=>(const Condition&) const = default;
};

struct SweepPoint {
    Condition condition;
    int repeat = 0; ///< From 0, and added to the seed
};

struct SweepPlan {
    Experiment experiment = Experiment::Shares;
    std::vector<double> shares;      ///< Ascending
    std::vector<double> noiseLevels; ///< Ascending; only in the experiment on noise
    int repeats = 0;
    std::vector<Variant> variants; ///< The first is the model as it was given
    /// In the order of fitting, which is repeat by repeat, so that a figure fills in evenly.
    std::vector<SweepPoint> points;

    /// Of the model as the user gave it. Only the experiment on noise replaces its noise.
    InteractionOptions model;

    [[nodiscard]] InteractionOptions optionsAt(const Condition& condition) const;
};

/// Throws InputError for a list that is not of numbers in their range.
SweepPlan planSweep(const SweepOptions& options, const InteractionOptions& model);

} // namespace juxta
