#pragma once

#include "core/base/job.h"
#include "core/data/expression.h"
#include "core/data/labels.h"

namespace juxta {

/// One gene in a group of cells, against the cells of the other groups.
struct GeneContrast {
    std::uint32_t gene = 0;
    float mean = 0; ///< Of normalised, logged values
    float otherMean = 0;
    float share = 0; ///< Of cells with a value above zero
    float otherShare = 0;
    float log2Fold = 0; ///< NaN for scaled values, and without other cells
    float auroc = 0;
    double pValue = 1; ///< Wilcoxon's rank sum, two-sided
    double fdr = 1;
};

/// For each group, every gene in the panel's order. Cells without a label are left out.
using Contrasts = std::vector<std::vector<GeneContrast>>;

Contrasts contrastGroups(const Expression& expression, const Labels& groups, const Job& job);

/// At most `count` genes that are raised in the group at an FDR of 0.05, by falling AUROC.
std::vector<std::uint32_t> markersOf(std::span<const GeneContrast> group, std::size_t count);

} // namespace juxta
