#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/dataset.h"
#include "core/data/matrix.h"

namespace juxta {

struct ClusterOptions {
    double resolution = 1;
    int leastCounts = 0; ///< Zero leaves it to the data
    int components = 30;
    int neighbours = 15;

    bool operator==(const ClusterOptions&) const = default;
};

Settings settingsOf(ClusterOptions& options);

/// The cells that pass the quality filter, placed by their expression alone.
struct ExpressionSpace {
    std::vector<std::uint32_t> cells; ///< Ascending. The rows below are theirs
    Matrix components;
    IndexRows neighbours; ///< As rows, nearest first
    std::vector<std::string> notices;
};

ExpressionSpace expressionSpace(const Expression& expression, const ClusterOptions& options,
                                const RunOptions& run, const Job& job);

/// Leiden clusters, of which "Cluster 1" is the largest. A cell that was filtered out has none.
Labels clusterCells(const Expression& expression, const ExpressionSpace& space,
                    const ClusterOptions& options, const RunOptions& run, const Job& job);

} // namespace juxta
