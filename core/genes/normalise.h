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

constexpr std::uint32_t absentGene = -1;

/// The position of each name in the panel, whatever its letter case, or absentGene.
std::vector<std::uint32_t> findGenes(const Expression& expression,
                                     const std::vector<std::string>& names);

/// Cells by the given genes, with zeros for an absent one.
Matrix denseColumns(const Expression& expression, std::span<const std::uint32_t> genes);

/// Gives each column mean 0 and deviation 1. A constant column becomes zero.
void standardiseColumns(Matrix& matrix);

} // namespace juxta
