#pragma once

#include "core/data/dataset.h"
#include "core/io/table.h"

namespace juxta {

/// What files call their columns.
namespace names {
extern const ColumnNames cellId;
extern const ColumnNames x;
extern const ColumnNames y;
extern const ColumnNames cellType;
extern const ColumnNames sample;
/// Samples of their own where each counts from its own corner.
extern const ColumnNames fieldOfView;
/// In some files these mark separate sections, and in others parts of one.
extern const ColumnNames perhapsSample;
/// Rows and columns that a spreadsheet adds.
extern const ColumnNames totals;
} // namespace names

/// Whether a column of that name holds row numbers or a fact about the cell, and is no gene.
bool isMeasurement(std::string_view name);

/// Whether the name is that of a blank or negative control on a common platform.
bool isControlFeature(std::string_view name);

/// Removes the features that `isGene` rejects and the controls, tells repeated gene names apart,
/// and detects the kind of values. Adds a notice for each change.
void finishExpression(Dataset& dataset, std::vector<bool> isGene = {});

/// `"a", "b", "c" and 4 more`
std::string listSome(const std::vector<std::string>& items, std::size_t shown = 3);

} // namespace juxta
