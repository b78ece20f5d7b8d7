#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/io/cell_columns.h"
#include "core/io/table.h"

namespace juxta {

/// One row per cell: an id, X, Y, perhaps a type and a sample, and a column per gene.
Dataset readCellTable(const std::filesystem::path& file, const ImportOptions& options,
                      const Job& job);

/// The parts of it that other readers of tables share.
namespace cell_table {

/// Whether a column of that name is none of the ids, positions, types and samples.
bool mayBeGene(const std::string& name, const ImportOptions& options);

/// Throws for a table without rows. Naming the columns of expression speeds it up.
Table readFilled(const std::filesystem::path& file, const Job& job,
                 const std::function<bool(const std::string&)>& isGene = {});
Table readCountTable(const std::filesystem::path& file, const Job& job);

/// A column named as an id, or else a first column that is unnamed or holds other text.
std::optional<std::size_t> idColumn(const Table& table);

/// Whether the name is that of a position, a type or a sample.
bool describesCell(std::string_view name);

/// The table must outlive the result.
CellColumns columnsOf(const Table& table);

/// Reads the ids and positions. Without an id column the ids are empty text.
void readPositions(Dataset& dataset, const Table& table, std::optional<std::size_t> id,
                   const ImportOptions& options);

/// The columns that hold expression. The others that Juxta does not use get a notice.
std::vector<std::uint32_t> valueColumns(const Table& table, std::optional<std::size_t> id,
                                        const ImportOptions& options, ImportSummary& summary);

/// `cellOf` gives the cell of each row, or of each of `columns` when cells are in columns. Every
/// cell must have one. This and readCounts() take the values out of the table.
SparseRows readValues(Table& table, const std::vector<std::uint32_t>& columns, bool cellsInColumns,
                      const std::vector<std::int32_t>& cellOf, std::size_t cellCount,
                      const Job& job);

/// The expression of a table whose rows are the cells `ids`.
Dataset readCounts(Table& table, std::optional<std::size_t> id, std::vector<std::string> ids,
                   const Job& job);

std::vector<std::int32_t> inOrder(std::size_t count);
bool hasIds(const Cells& cells);

/// Numbers the cells if they have no ids, and finishes the expression.
Dataset finished(Dataset dataset);

} // namespace cell_table
} // namespace juxta
