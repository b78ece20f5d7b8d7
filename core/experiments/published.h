#pragma once

#include "core/experiments/sweep.h"

#include <array>

/// What the authors report for the paper's benchmark on seqFISH. None of it is measured here.
namespace juxta {

inline constexpr std::array publishedShares = {0.1, 0.3, 0.5, 0.7, 0.9};

struct PublishedModel {
    using ByShare = std::array<double, publishedShares.size()>;
    std::string key;
    std::string label;
    ByShare testAp;    ///< The mean of the runs that the authors saved
    ByShare noiseDrop; ///< The paper's Table 2, in points
    ByShare noiseMean;
};

/// NaN for a share that was not published.
double publishedAt(const PublishedModel::ByShare& values, double share);

/// The paper's seqFISH tissue with the paper's graph, told by content and in any order of rows.
bool isPublishedBenchmark(const Dataset& dataset, const CellGraph& graph);

/// Empty unless the sweep repeats a published experiment, at one of its shares or more.
std::vector<PublishedModel> publishedFor(const Sweep& sweep);

/// Where the values come from, and how they differ from ours.
std::string publishedCredit(Experiment experiment);

} // namespace juxta
