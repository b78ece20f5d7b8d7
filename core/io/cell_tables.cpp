#include "core/io/cell_tables.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/conventions.h"

#include <algorithm>
#include <format>

namespace juxta {
namespace {

using Names = std::vector<std::string>;

/// A column named as an id, or else a first column that is unnamed or holds other text.
std::optional<std::size_t> idColumn(const Table& table) {
    if (const auto named = table.find(names::cellId)) {
        return named;
    }
    const std::string& first = table.columnNames().front();
    const bool annotates = isOneOf(first, names::cellType) || isOneOf(first, names::sample);
    if (first.empty() || isOneOf(first, {"gene", "genes", "geneid", "feature"}) ||
        (!annotates && table.columnNames().size() > 1 && !table.holdsNumbers(0))) {
        return 0;
    }
    return std::nullopt;
}

/// The columns that hold expression. The others that Juxta does not use get a notice.
std::vector<std::uint32_t> valueColumns(const Table& table, ImportSummary& summary) {
    const auto id = idColumn(table);
    std::vector<std::uint32_t> columns;
    Names unused;
    for (std::uint32_t column = 0; column < table.columnNames().size(); ++column) {
        const std::string& name = table.columnNames()[column];
        const auto among = [&](const ColumnNames* keys) { return isOneOf(name, *keys); };
        if (column == id || name.empty() ||
            std::ranges::any_of(
                std::array{&names::cellId, &names::x, &names::y, &names::cellType, &names::sample},
                among)) {
            continue;
        }
        if (among(&names::measurements) || !table.holdsNumbers(column)) {
            unused.push_back(name);
        } else {
            columns.push_back(column);
        }
    }
    if (columns.empty()) {
        throw InputError(table.file(), "header",
                         "has no columns of gene expression. If they are in another file, open the "
                         "two as separate tables.");
    }
    if (!unused.empty()) {
        summary.notices.push_back(std::format("Columns not taken as genes: {}.", listSome(unused)));
    }
    return columns;
}

/// `cellOf` gives the cell of each row, or of each of `columns` when cells are in columns.
Ragged<Expression::Entry> readValues(const Table& table, const std::vector<std::uint32_t>& columns,
                                     bool cellsInColumns, const std::vector<std::int32_t>& cellOf,
                                     std::size_t cellCount, const Job& job) {
    std::vector<std::vector<float>> values(columns.size());
    parallelFor(columns.size(), 8, job, [&](std::size_t column) {
        const std::vector<double> numbers = table.numbers(columns[column]);
        values[column].assign(numbers.begin(), numbers.end());
    });
    return Ragged<Expression::Entry>::gather(cellCount, [&](const auto& add) {
        for (std::uint32_t column = 0; column < values.size(); ++column) {
            job.throwIfCancelled();
            for (std::uint32_t row = 0; row < values[column].size(); ++row) {
                const std::int32_t cell = cellOf[cellsInColumns ? column : row];
                if (values[column][row] != 0 && cell != noLabel) {
                    add(cell,
                        {.gene = cellsInColumns ? row : column, .value = values[column][row]});
                }
            }
        }
    });
}

std::vector<std::int32_t> inOrder(std::size_t count) {
    std::vector<std::int32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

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

bool hasIds(const Cells& cells) {
    return !cells.ids.front().empty();
}

/// The cell that each of `count` entries of a further table describes. `ids` may be empty.
/// Cells that have no ids yet take them from this table.
std::vector<std::int32_t> joinToCells(Dataset& dataset, const Table& table, const Names& ids,
                                      std::size_t count) {
    Cells& cells = dataset.cells;
    if (hasIds(cells) && !ids.empty()) {
        const std::size_t matched = matchCount(ids, cells.ids);
        const bool bothNumbered = areRowNumbers(ids) && areRowNumbers(cells.ids);
        if (bothNumbered && ids.front() != cells.ids.front()) {
            throw InputError(
                table.file(), "ids",
                std::format("start at {} and those of the coordinates at {}. Number both alike.",
                            ids.front(), cells.ids.front()));
        }
        if (matched > 0) {
            if (matched < count) {
                dataset.summary.notices.push_back(std::format("Left out {} of {} with no position.",
                                                              counted(count - matched, "cell"),
                                                              table.file().filename().string()));
            }
            return matchNames(ids, cells.ids);
        }
        if (!areRowNumbers(ids) && !areRowNumbers(cells.ids)) {
            throw InputError(table.file(), "ids",
                             std::format("none is among those of the coordinates (\"{}\" here, "
                                         "\"{}\" there). Use the same ids in both.",
                                         ids.front(), cells.ids.front()));
        }
    }
    if (count != cells.size()) {
        throw InputError(table.file(), "",
                         std::format("describes {} but the coordinates {}. Give both a Cell_ID "
                                     "column, or the same cells in the same order.",
                                     counted(count, "cell"), withCommas(cells.size())));
    }
    if (!hasIds(cells) && !ids.empty()) {
        cells.ids = ids;
    }
    dataset.summary.notices.push_back(
        std::format("{} shares no ids with the coordinates, so cells were matched by order.",
                    table.file().filename().string()));
    return inOrder(count);
}

void addExpression(Dataset& dataset, const Table& table, const Job& job) {
    const Cells& cells = dataset.cells;
    const auto label = idColumn(table);
    const Names rowNames = label ? table.labels(*label).texts() : Names();
    const std::vector<std::uint32_t> columns = valueColumns(table, dataset.summary);
    const Names columnNames = take(table.columnNames(), columns);

    const auto fit = [&](const Names& ids, std::size_t count) {
        return std::pair(hasIds(cells) ? matchCount(ids, cells.ids) : 0, count == cells.size());
    };
    const auto rowFit = fit(rowNames, table.rowCount());
    const auto columnFit = fit(columnNames, columns.size());
    if (rowFit == columnFit && rowFit.second) {
        throw InputError(table.file(), "",
                         "has as many rows as columns, so either could be the cells. Give it and "
                         "the coordinates the same cell ids.");
    }
    const bool cellsInColumns = columnFit > rowFit;
    if (cellsInColumns && !label) {
        throw InputError(table.file(), "first column",
                         "must name the genes when cells are in columns. Add the names.");
    }
    if (cellsInColumns && matchNames(columnNames, columnNames) != inOrder(columnNames.size())) {
        throw InputError(table.file(), "header",
                         "names a cell twice. Give each column its own id.");
    }
    const auto cellOf = cellsInColumns
                            ? joinToCells(dataset, table, columnNames, columns.size())
                            : joinToCells(dataset, table, label ? table.uniqueIds(*label) : Names(),
                                          table.rowCount());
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
}

void addTypes(Dataset& dataset, const Table& table) {
    const auto id = idColumn(table);
    const Labels types =
        table.labels(table.find(names::cellType).value_or(table.columnNames().size() - 1));
    const auto cellOf =
        joinToCells(dataset, table, id ? table.uniqueIds(*id) : Names(), table.rowCount());
    std::vector<std::int32_t> rowOf(dataset.cells.size(), noLabel);
    for (std::size_t row = 0; row < cellOf.size(); ++row) {
        if (cellOf[row] != noLabel) {
            rowOf[cellOf[row]] = static_cast<std::int32_t>(row);
        }
    }
    dataset.cells.types = asAnnotation(types.rowsAt(rowOf));
}

Dataset finished(Dataset dataset) {
    if (!hasIds(dataset.cells)) {
        for (std::size_t cell = 0; cell < dataset.cells.size(); ++cell) {
            dataset.cells.ids[cell] = std::to_string(cell + 1);
        }
        dataset.summary.notices.emplace_back("The cells have no ids and are numbered from 1.");
    }
    finishExpression(dataset);
    return dataset;
}

Table readFilledTable(const std::filesystem::path& file, const Job& job) {
    Table table(file, job);
    if (table.rowCount() == 0 || table.columnNames().empty()) {
        throw InputError(file, "", "has no rows. Choose a table that holds data.");
    }
    return table;
}

} // namespace

Cells readCells(const Table& table) {
    const auto x = table.numbers(table.require(names::x, "the cells' X position"));
    const auto y = table.numbers(table.require(names::y, "the cells' Y position"));
    Cells cells;
    for (std::size_t row = 0; row < x.size(); ++row) {
        cells.positions.push_back({x[row], y[row]});
    }
    const auto id = idColumn(table);
    cells.ids = id ? table.uniqueIds(*id) : Names(x.size());
    if (const auto type = table.find(names::cellType)) {
        cells.types = asAnnotation(table.labels(*type));
    }
    std::vector<Labels> samples;
    for (const std::string_view name : names::sample) {
        if (const auto column = table.find({name})) {
            samples.push_back(table.labels(*column));
        }
    }
    cells.samples = combineSamples(samples);
    return cells;
}

Dataset readCellTable(const std::filesystem::path& file, const Job& job) {
    const Table table = readFilledTable(file, job);
    if (table.find({"featurename"}) && table.find({"xlocation"})) {
        throw InputError(file, "", "lists transcripts, not cells. Open the folder that holds it.");
    }
    Dataset dataset{.name = file.filename().string(), .sources = {file}, .cells = readCells(table)};
    const std::size_t count = dataset.cells.size();
    const std::vector<std::uint32_t> columns = valueColumns(table, dataset.summary);
    dataset.expression = {.genes = take(table.columnNames(), columns),
                          .cells = readValues(table, columns, false, inOrder(count), count, job)};
    return finished(std::move(dataset));
}

Dataset readSeparateTables(const SeparateTables& files, const Job& job) {
    Dataset dataset{.name = files.expression.filename().string(),
                    .sources = {files.expression, files.coordinates, files.types},
                    .cells = readCells(readFilledTable(files.coordinates, job))};
    addExpression(dataset, readFilledTable(files.expression, job), job);
    if (!files.types.empty()) {
        addTypes(dataset, readFilledTable(files.types, job));
    }
    return finished(std::move(dataset));
}

} // namespace juxta
