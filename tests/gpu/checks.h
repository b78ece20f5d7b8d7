#pragma once

#include "core/learn/cespgrn.h"
#include "core/learn/tenet.h"
#include "core/learn/tensors.h"

#include <filesystem>

namespace juxta::test {

inline const torch::Device gpu(torch::kCUDA, 0);
inline const RunOptions onCpu{.device = "cpu"};
inline const RunOptions onGpu{.device = "cuda"};

/// Prints a line, and fails the program unless `value` is at most `limit`.
void expectAtMost(const std::string& what, double value, double limit);

/// Cells whose 125 features vary smoothly in space, joined to their five nearest, with random
/// networks of 45 genes.
struct RandomTissue {
    explicit RandomTissue(std::size_t cells);

    TenetTissue tissue;
    Edges edges;   ///< To train on
    Edges heldOut; ///< The other 30%
    PairExamples examples;
};

/// Sparse counts with correlated genes, and a kernel over them.
struct RandomCounts {
    RandomCounts(std::size_t cells, std::size_t landmarks);

    Matrix expression;
    CellKernel kernel;
};

void checkAgreement();
void checkLimits();
/// Leaves the times and the graphs in `folder`, for pyg_steps.py.
void timeSteps(const std::filesystem::path& folder);

} // namespace juxta::test
