#include "core/io/cell_table.h"

#include "core/io/conventions.h"

#include <algorithm>
#include <format>

namespace juxta {
namespace cell_table {
namespace {

/// Measurements stay text, since they may have gaps and are not used.
Table tableOfGenes(const std::filesystem::path& file, const Job& job,
                   const std::function<bool(const std::string&)>& isGene) {
    return Table::ofValues(
        file, job, [&](const std::string& name) { return isGene(name) && !isMeasurement(name); });
}

} // namespace

bool mayBeGene(const std::string& name, const ImportOptions& options) {
    return !name.empty() && !isOneOf(name, names::cellId) && !describesCell(name) &&
           !isChosen(name, options);
}

Table readFilled(const std::filesystem::path& file, const Job& job,
                 const std::function<bool(const std::string&)>& isGene) {
    Table table = isGene ? tableOfGenes(file, job, isGene) : Table(file, job);
    if (table.rowCount() == 0 || table.columnNames().empty()) {
        throw InputError(file, "", "has no rows. Choose a table that holds data.");
    }
    return table;
}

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

bool describesCell(std::string_view name) {
    return std::ranges::any_of(std::array{&names::x, &names::y, &names::cellType, &names::sample,
                                          &names::fieldOfView, &names::perhapsSample},
                               [&](const ColumnNames* keys) { return isOneOf(name, *keys); });
}

CellColumns columnsOf(const Table& table) {
    return {.names = table.columnNames(),
            .read = [&table](std::size_t column) { return table.labels(column); }};
}

void readPositions(Dataset& dataset, const Table& table, std::optional<std::size_t> id,
                   const ImportOptions& options) {
    const auto position = findPosition(table.columnNames(), table.file(), dataset.summary, options);
    if (!position) {
        throw Ambiguity({.file = table.file(),
                         .problem = std::format("has no column for the cells' {} position that "
                                                "Juxta recognises. Which two columns are X,Y?",
                                                table.find(names::x) ? "Y" : "X"),
                         .key = "positions"});
    }
    const auto x = table.numbers(position->x);
    const auto y = table.numbers(position->y);
    for (std::size_t row = 0; row < x.size(); ++row) {
        dataset.cells.positions.push_back({x[row], y[row]});
    }
    dataset.cells.ids = id ? table.uniqueIds(*id) : std::vector<std::string>(x.size());
    if (id && !x.empty() && isOneOf(dataset.cells.ids.back(), names::totals)) {
        throw table.errorAt(x.size() - 1, *id,
                            "this row sums up the others and is not a cell. Remove it.");
    }
}

std::vector<std::uint32_t> valueColumns(const Table& table, std::optional<std::size_t> id,
                                        const ImportOptions& options, ImportSummary& summary) {
    std::vector<std::uint32_t> columns;
    std::vector<std::string> unused;
    for (std::uint32_t column = 0; column < table.columnNames().size(); ++column) {
        const std::string& name = table.columnNames()[column];
        if (column == id || !mayBeGene(name, options)) {
            continue;
        }
        if (isMeasurement(name) || !table.holdsNumbers(column)) {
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

SparseRows readValues(Table& table, const std::vector<std::uint32_t>& columns, bool cellsInColumns,
                      const std::vector<std::int32_t>& cellOf, std::size_t cellCount,
                      const Job& job) {
    SparseRows rows = table.takeValues(columns);
    if (cellsInColumns) {
        rows = transposed(rows, columns.size(), job);
    }
    return rearranged(std::move(rows), cellOf, cellCount, job);
}

Table readCountTable(const std::filesystem::path& file, const Job& job) {
    return tableOfGenes(file, job, [](const std::string& name) { return mayBeGene(name, {}); });
}

Dataset readCounts(Table& table, std::optional<std::size_t> id, std::vector<std::string> ids,
                   const Job& job) {
    Dataset counts{.cells = {.ids = std::move(ids)}};
    const std::size_t count = counts.cells.size();
    const std::vector<std::uint32_t> columns = valueColumns(table, id, {}, counts.summary);
    counts.expression = {.genes = take(table.columnNames(), columns),
                         .cells = readValues(table, columns, false, inOrder(count), count, job)};
    finishExpression(counts);
    return counts;
}

std::vector<std::int32_t> inOrder(std::size_t count) {
    std::vector<std::int32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

bool hasIds(const Cells& cells) {
    return !cells.ids.front().empty();
}

Dataset finished(Dataset dataset) {
    if (!hasIds(dataset.cells)) {
        for (std::size_t cell = 0; cell < dataset.cells.size(); ++cell) {
            dataset.cells.ids[cell] = std::to_string(cell + 1);
        }
        dataset.summary.notices.emplace_back("The cells have no ids and are numbered from 1.");
    }
    std::vector<bool> isGene; // Where genes are rows, nothing has looked at their names yet
    std::ranges::transform(dataset.expression.genes, std::back_inserter(isGene),
                           std::not_fn(isMeasurement));
    finishExpression(dataset, isGene);
    return dataset;
}

} // namespace cell_table

Dataset readCellTable(const std::filesystem::path& file, const ImportOptions& options,
                      const Job& job) {
    using namespace cell_table;
    Table table =
        readFilled(file, job, [&](const std::string& name) { return mayBeGene(name, options); });
    Dataset dataset{.name = file.filename().string(), .sources = {file}};
    const auto id = idColumn(table);
    readPositions(dataset, table, id, options);
    adoptAnnotations(dataset, columnsOf(table), options);
    const std::vector<std::uint32_t> columns = valueColumns(table, id, options, dataset.summary);
    dataset.expression = {.genes = take(table.columnNames(), columns),
                          .cells = table.takeValues(columns)};
    return finished(std::move(dataset));
}

} // namespace juxta
