#pragma once

#include "core/base/job.h"
#include "core/data/expression.h"
#include "core/data/matrix.h"

namespace juxta {

/// At most `count` genes, ascending: those whose variance most exceeds that of genes of like mean.
std::vector<std::uint32_t> variableGenes(const Expression& normalised, std::size_t count);

/// `cells` by at most `count` principal components, the strongest first. Genes are centred but not
/// scaled, which would raise the noise of rare ones. The axes come from a sample of the cells.
Matrix principalComponents(const Expression& normalised, std::span<const std::uint32_t> cells,
                           std::size_t count, std::uint64_t seed, const Job& job);

} // namespace juxta
