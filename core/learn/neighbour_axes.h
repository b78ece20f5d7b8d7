#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/edges.h"
#include "core/data/matrix.h"

namespace juxta {

/// The mixtures of features in which linked cells agree most: a canonical correlation analysis
/// between the two ends of the edges. Which ridge is best depends on the tissue, so there are two.
struct NeighbourAxes {
    static constexpr std::size_t width = 32;

    Matrix broad; ///< Axes by features, under a strong ridge
    Matrix fine;
    /// Whether edges were so few that cells which are alike on the axes were taken as linked too.
    bool joinsAlike = false;
};

/// Holds the principal components of a tissue, which every set of edges shares.
class AxisLearner {
public:
    AxisLearner(const Matrix& features, const RunOptions& run, const Job& job);

    /// May run concurrently.
    [[nodiscard]] NeighbourAxes learn(const IndexRows& neighbours, const Job& job) const;

private:
    Matrix basis_; ///< Components by features
    Matrix components_;
    std::vector<float> variances_;
};

constexpr std::size_t axisCueCount = 5;

/// Writes, from column `first` of each pair's row of `cues`, the cosines of its cells on the axes,
/// averaged over a little and over much of the graph.
void fillAxisCues(const Matrix& features, const NeighbourAxes& axes, const IndexRows& neighbours,
                  const Edges& pairs, Matrix& cues, std::size_t first, const Job& job);

} // namespace juxta
