#pragma once

#include "core/data/expression.h"
#include "core/data/matrix.h"

namespace juxta {

/// Counts and linear values are scaled to the median total per cell and logged. Values that are
/// already logged or scaled are left as they are.
Expression logNormalised(const Expression& expression);

struct GeneStatistics {
    std::vector<double> mean;
    std::vector<double> variance;
};

GeneStatistics geneStatistics(const Expression& expression);

/// Cells by the given genes.
Matrix denseColumns(const Expression& expression, std::span<const std::uint32_t> genes);

/// Gives each column mean 0 and deviation 1. A constant column becomes zero.
void standardiseColumns(Matrix& matrix);

} // namespace juxta
