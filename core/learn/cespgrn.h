#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/gene_networks.h"
#include "core/data/matrix.h"

namespace juxta {

struct KernelWeight {
    std::uint32_t cell = 0;
    float weight = 0;
};

struct CellKernel {
    static constexpr std::size_t neighbourhoodSize = 30;

    /// For each cell, the `neighbourhoodSize` that weigh most, with weights that sum to 1.
    std::vector<std::vector<KernelWeight>> heaviest;
    std::vector<std::uint32_t> landmarks;
    /// For each of some cells, the weights of all, which sum to 1. Safe from any thread.
    std::function<Matrix(std::span<const std::uint32_t> cells)> weightsFor;
};

/// The rows' coordinates on the first `count` principal components of `sample`, centred and
/// unscaled. Columns of zeros may follow.
Matrix principalComponents(const Matrix& values, const Matrix& sample, std::size_t count,
                           const RunOptions& run);

/// Steps 2 to 6 of CeSpGRN (Zhang et al. 2022) on cells by genes: a weighted Kendall correlation
/// around each cell, averaged by the kernel, and a graphical lasso on that, for each landmark.
GeneNetworks inferGeneNetworks(const Matrix& expression, const CellKernel& kernel,
                               const RunOptions& run, const Job& job);

} // namespace juxta
