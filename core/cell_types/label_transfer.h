#pragma once

#include "core/cell_types/clustering.h"

namespace juxta {

struct TransferredLabels {
    Labels types;                  ///< None for a cell that was filtered out, or too doubtful
    std::vector<float> confidence; ///< From 0 to 1
    std::vector<std::string> notices;
};

/// Gives each cell the type that it resembles in a single-cell reference, which needs no positions.
TransferredLabels transferLabels(const Expression& expression,
                                 const std::filesystem::path& reference,
                                 const ClusterOptions& options, const RunOptions& run,
                                 const Job& job);

TransferredLabels transferLabels(const Expression& expression, const Dataset& reference,
                                 const ClusterOptions& options, const RunOptions& run,
                                 const Job& job);

} // namespace juxta
