#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

/// One row per cell: an id, X, Y, perhaps a type and a sample, and a column per gene.
Dataset readCellTable(const std::filesystem::path& file, const Job& job);

struct SeparateTables {
    std::filesystem::path expression; ///< Cells in rows or in columns
    std::filesystem::path coordinates;
    std::filesystem::path types; ///< May be empty
};

/// Joins by id where both tables have ids, and otherwise by order.
Dataset readSeparateTables(const SeparateTables& files, const Job& job);

class Table;

/// The ids, positions, types and samples of a table with a row per cell. Without an id column
/// the ids are empty text.
Cells readCells(const Table& table);

} // namespace juxta
