#include "core/io/separate_tables.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/cell_table.h"
#include "core/io/conventions.h"
#include "core/io/tenx_matrix.h"
#include "core/io/vendors.h"

#include <algorithm>
#include <format>

namespace juxta {
namespace {

using namespace cell_table;
using Names = std::vector<std::string>;

std::size_t matchCount(const Names& wanted, const Names& available) {
    return wanted.size() - std::ranges::count(matchNames(wanted, available), noLabel);
}

/// R and pandas write row numbers where there are no ids.
bool areRowNumbers(const Names& ids) {
    const std::size_t first = ids.front() == "0" ? 0 : 1;
    for (std::size_t row = 0; row < ids.size(); ++row) {
        if (ids[row] != std::to_string(first + row)) {
            return false;
        }
    }
    return true;
}

/// The id column of the coordinates. Row numbers give way to any other column of distinct values
/// that the expression has too.
std::optional<std::size_t> keyColumn(const Table& coordinates, const Table& expression) {
    const auto id = idColumn(coordinates);
    if ((id && !areRowNumbers(coordinates.labels(*id).texts())) ||
        std::filesystem::equivalent(coordinates.file(), expression.file())) {
        return id;
    }
    for (std::size_t column = 0; column < coordinates.columnNames().size(); ++column) {
        const std::string key = nameKey(coordinates.columnNames()[column]);
        if (column != id && !key.empty() && !describesCell(key) && expression.find({key}) &&
            coordinates.labels(column).names.size() == coordinates.rowCount()) {
            return column;
        }
    }
    return id;
}

/// `key` is the name of the coordinates' id column as nameKey() gives it, and may be empty.
std::optional<std::size_t> idColumnLike(const std::string& key, const Table& table) {
    const auto same = key.empty() ? std::nullopt : table.find({key});
    return same ? same : idColumn(table);
}

/// Under such a name, a run of numbers may be no more than R's or pandas' count of the rows.
bool isUnnamed(const std::string& column) {
    return isOneOf(column, {"", "unnamed0", "index", "indexlevel0", "x", "x1", "1"});
}

/// The ids of a further table, and the names of its id column and of the coordinates'.
struct Link {
    Names ids;
    std::string column;
    std::string key;

    static Link of(const Table& table, std::optional<std::size_t> id, const std::string& key) {
        return id ? Link{.ids = table.uniqueIds(*id),
                         .column = table.columnNames()[*id],
                         .key = key}
                  : Link();
    }
};

/// Otherwise only the order can tell. Throws where neither can be trusted.
bool joinsById(const Link& link, const Cells& cells, const Table& table) {
    const Names& ids = link.ids;
    const std::size_t matched = matchCount(ids, cells.ids);
    const bool runs = areRowNumbers(ids);
    const bool cellsRun = areRowNumbers(cells.ids);
    if (runs && cellsRun && ids.front() != cells.ids.front()) {
        throw InputError(
            table.file(), "ids",
            std::format("start at {} and those of the coordinates at {}. Number both alike.",
                        ids.front(), cells.ids.front()));
    }
    if (matched == 0 && !runs && !cellsRun) {
        throw InputError(table.file(), "ids",
                         std::format("none is among those of the coordinates (\"{}\" here, \"{}\" "
                                     "there). Use the same ids in both.",
                                     ids.front(), cells.ids.front()));
    }
    const bool mayBeOrder = (runs && isUnnamed(link.column)) || (cellsRun && isUnnamed(link.key));
    if (!mayBeOrder) {
        return matched > 0;
    }
    if ((runs && cellsRun) || matched < std::min(ids.size(), cells.size())) {
        return false;
    }
    // R keeps row names through a sort, so between two unnamed columns they are ids.
    if (ids.size() == cells.size() && isUnnamed(link.column) != isUnnamed(link.key)) {
        throw InputError(
            table.file(), "ids",
            "could be matched to the coordinates by number or by order, with different results. "
            "Name the column of ids Cell_ID in both, or remove the row numbers.");
    }
    return true;
}

/// The cell that each of `count` entries of a further table describes. The link may have no ids.
/// Cells that have no ids yet take them from this table.
std::vector<std::int32_t> joinToCells(Dataset& dataset, const Table& table, const Link& link,
                                      std::size_t count) {
    Cells& cells = dataset.cells;
    const Names& ids = link.ids;
    if (hasIds(cells) && !ids.empty() && joinsById(link, cells, table)) {
        std::vector<std::int32_t> cellOf = matchNames(ids, cells.ids);
        if (const std::size_t unmatched = std::ranges::count(cellOf, noLabel); unmatched > 0) {
            dataset.summary.notices.push_back(std::format("Left out {} of {} with no position.",
                                                          counted(unmatched, "cell"),
                                                          table.file().filename().string()));
        }
        return cellOf;
    }
    if (count != cells.size()) {
        throw InputError(
            table.file(), "",
            std::format("describes {}, not counting blank rows, but the coordinates {}. Give both "
                        "a Cell_ID column, or the same cells in the same order.",
                        counted(count, "cell"), withCommas(cells.size())));
    }
    if (!hasIds(cells) && !ids.empty()) {
        cells.ids = ids;
    }
    dataset.summary.notices.push_back(
        std::format("Cells of {} were matched to the coordinates by order, for lack of shared ids "
                    "other than row numbers.",
                    table.file().filename().string()));
    return inOrder(count);
}

/// The columns of a table whose rows belong to the cells `cellOf`.
CellColumns byCell(const Table& table, const std::vector<std::int32_t>& cellOf, std::size_t cells) {
    std::vector<std::int32_t> rowOf(cells, noLabel);
    for (std::size_t row = 0; row < cellOf.size(); ++row) {
        if (cellOf[row] != noLabel) {
            rowOf[cellOf[row]] = static_cast<std::int32_t>(row);
        }
    }
    return {.names = table.columnNames(), .read = [&table, rowOf](std::size_t column) {
                return table.labels(column).rowsAt(rowOf);
            }};
}

/// Returns the table's columns, if its rows are the cells.
CellColumns addExpression(Dataset& dataset, Table& table, const std::string& key,
                          const ImportOptions& options, const Job& job) {
    const Cells& cells = dataset.cells;
    const auto label = idColumnLike(key, table);
    const Names rowNames = label ? table.labels(*label).texts() : Names();
    const std::vector<std::uint32_t> columns = valueColumns(table, label, options, dataset.summary);
    const Names columnNames = take(table.columnNames(), columns);

    const auto fit = [&](const Names& ids, std::size_t count) {
        return std::pair(hasIds(cells) ? matchCount(ids, cells.ids) : 0, count == cells.size());
    };
    const auto rowFit = fit(rowNames, table.rowCount());
    const auto columnFit = fit(columnNames, columns.size());
    using enum ImportOptions::CellsIn;
    if (options.cellsIn == Automatic && rowFit == columnFit && rowFit.second) {
        throw Ambiguity({.file = table.file(),
                         .problem = "has as many rows as columns, so either could be the cells.",
                         .key = "cells-in",
                         .choices = {"rows", "columns"}});
    }
    const bool cellsInColumns =
        options.cellsIn == Automatic ? columnFit > rowFit : options.cellsIn == EachColumn;
    options.guessed("cells-in", cellsInColumns ? "columns" : "rows");
    if (cellsInColumns && !label) {
        throw InputError(table.file(), "first column",
                         "must name the genes when cells are in columns. Add the names.");
    }
    if (cellsInColumns && matchNames(columnNames, columnNames) != inOrder(columnNames.size())) {
        throw InputError(table.file(), "header",
                         "names a cell twice. Give each column its own id.");
    }
    const auto cellOf =
        cellsInColumns
            ? joinToCells(dataset, table, {.ids = columnNames, .key = key}, columns.size())
            : joinToCells(dataset, table, Link::of(table, label, key), table.rowCount());
    std::vector<bool> covered(cells.size());
    for (const std::int32_t cell : cellOf) {
        if (cell != noLabel) {
            covered[cell] = true;
        }
    }
    if (const auto missing = std::ranges::find(covered, false); missing != covered.end()) {
        throw InputError(
            table.file(), "",
            std::format(
                "has no values for cell \"{}\". Add them, or remove the cell from the coordinates.",
                cells.ids[missing - covered.begin()]));
    }
    dataset.expression = {
        .genes = cellsInColumns ? rowNames : columnNames,
        .cells = readValues(table, columns, cellsInColumns, cellOf, cells.size(), job)};
    return cellsInColumns ? CellColumns() : byCell(table, cellOf, cells.size());
}

void addTypes(Dataset& dataset, const Table& table, const std::string& key,
              const ImportOptions& options) {
    const auto id = idColumnLike(key, table);
    if (table.rowCount() + 1 == dataset.cells.size() && !table.find(names::cellType) &&
        matchCount(table.columnNames(), table.labels(table.columnNames().size() - 1).names) > 0) {
        throw InputError(
            table.file(), "first line",
            "is a cell, not a header. Add a line above it that names the column Cell_Type.");
    }
    const CellColumns columns =
        byCell(table, joinToCells(dataset, table, Link::of(table, id, key), table.rowCount()),
               dataset.cells.size());
    adoptAnnotations(dataset, columns, options);
    if (!options.typeColumn.empty()) {
        return;
    }
    for (const bool numbers : {false, true}) {
        for (std::size_t column = columns.names.size();
             column-- > 0 && dataset.cells.types.empty();) {
            if (column != id && !describesCell(columns.names[column]) &&
                table.holdsNumbers(column) == numbers) {
                adoptTypes(dataset, columns, column, options);
            }
        }
    }
    if (dataset.cells.types.empty()) {
        throw InputError(table.file(), "header",
                         "has no column that could be the cell types. Add one named Cell_Type.");
    }
}

} // namespace

void addAnnotations(Dataset& dataset, const ImportOptions& options, const Job& job) {
    if (dataset.cells.size() == 0) {
        throw InputError(options.annotations, "",
                         "annotates cells, but the data has none yet. Segment it first.");
    }
    addTypes(dataset, readFilled(dataset.sources.emplace_back(options.annotations), job), "cellid",
             options);
}

Dataset readSeparateTables(const SeparateTables& files, const Job& job,
                           const ImportOptions& options) {
    Dataset dataset{.name = files.expression.filename().string(),
                    .sources = {files.expression, files.coordinates, files.types}};
    const Table coordinates = readFilled(files.coordinates, job);
    if (const auto matrix =
            std::filesystem::is_directory(files.expression)
                ? findTenxMatrix(VendorFolder(files.expression), "filtered_feature_bc_matrix")
                : files.expression;
        isTenxMatrix(matrix)) {
        readPositions(dataset, coordinates, idColumn(coordinates), options);
        if (!files.types.empty()) {
            addTypes(dataset, readFilled(files.types, job), "barcode", options);
        }
        adoptAnnotations(dataset, columnsOf(coordinates), options);
        vendor::joinMatrix(dataset, readTenxMatrix(matrix, job), matrix);
        return dataset;
    }
    Table expression = readFilled(files.expression, job, [&](const std::string& name) {
        const std::string key = nameKey(name);
        return mayBeGene(name, options) && !coordinates.find({key});
    });
    const auto id = keyColumn(coordinates, expression);
    const std::string key = id ? nameKey(coordinates.columnNames()[*id]) : "";
    readPositions(dataset, coordinates, id, options);
    const std::array described = {columnsOf(coordinates),
                                  addExpression(dataset, expression, key, options, job)};
    // The table of types has the first say on types, but the last on samples: it may lack cells.
    for (const CellColumns& columns : described) {
        adoptSamples(dataset, columns, options);
    }
    if (!files.types.empty()) {
        addTypes(dataset, readFilled(files.types, job), key, options);
    }
    for (const CellColumns& columns : described) {
        adoptNamedTypes(dataset, columns, options);
    }
    return finished(std::move(dataset));
}

} // namespace juxta
