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
/// Numbers about a cell that must not be taken for genes.
extern const ColumnNames measurements;
} // namespace names

bool isOneOf(std::string_view name, const ColumnNames& keys);

/// Whether the name is that of a blank or negative control on a common platform.
bool isControlFeature(std::string_view name);

/// Labels as annotations: "NA" and the like become no label, and the names are sorted.
Labels asAnnotation(Labels labels);

/// One sample per combination of the columns' values; empty when there is only one.
Labels combineSamples(const std::vector<Labels>& columns);

/// Removes the features that `isGene` rejects and the controls, tells repeated gene names apart,
/// and detects the kind of values. Adds a notice for each change.
void finishExpression(Dataset& dataset, std::vector<bool> isGene = {});

/// `"a", "b", "c" and 4 more`
std::string listSome(const std::vector<std::string>& items);

} // namespace juxta
