#pragma once

#include "core/io/table_writer.h"
#include "core/samples/group_comparison.h"

/// The lists of a comparison, row for row. After the columns that name the row come first_mean,
/// second_mean, log2_fold, p_value, fdr, first_samples and second_samples. They own their values.
namespace juxta {

Columns groupCompositionTable(const GroupComparison& comparison); ///< type
Columns groupGeneTable(const GroupComparison& comparison);        ///< type, gene
Columns groupContactTable(const GroupComparison& comparison);     ///< type, other_type
Columns groupSignalTable(const GroupComparison& comparison); ///< sender, receiver, ligand, receptor

/// The four tables, the shares in each sample, and the chart of composition.
void writeGroupComparison(const std::filesystem::path& folder, const Dataset& dataset,
                          const GroupComparison& comparison, const Job& job);

} // namespace juxta
