#include "core/io/pair_tables.h"

#include "core/base/text.h"
#include "core/io/table.h"

#include <format>

namespace juxta {
namespace {

std::vector<std::int32_t> cellsNamedIn(const Table& table, std::size_t column, const Cells& cells) {
    const std::vector<std::string> ids = table.labels(column).texts();
    std::vector<std::int32_t> found = matchNames(ids, cells.ids);
    if (const auto unknown = std::ranges::find(found, noLabel); unknown != found.end()) {
        const std::size_t row = unknown - found.begin();
        throw table.errorAt(
            row, column,
            std::format("\"{}\" is not a cell of the data set. Use its cell ids.", ids[row]));
    }
    return found;
}

/// One for each row.
Edges listedEdges(const Table& table, std::size_t source, std::size_t target, const Cells& cells) {
    const auto sources = cellsNamedIn(table, source, cells);
    Edges edges(sources.size());
    std::ranges::transform(sources, cellsNamedIn(table, target, cells), edges.begin(),
                           &Edge::between);
    return edges;
}

Edges readAdjacencyMatrix(const Table& table, const Cells& cells) {
    const std::size_t count = cells.size();
    const std::vector<std::string>& header = table.columnNames();
    const bool labelled = header.size() == count + 1;
    // Without a header, the first row of the matrix has been taken for one.
    const bool headless = table.rowCount() + 1 == count && !labelled;
    if ((header.size() != count && !labelled) || (table.rowCount() != count && !headless)) {
        throw InputError(table.file(), "",
                         std::format("has neither columns source and target nor a row and a column "
                                     "for each of the {}. Give one or the other.",
                                     counted(count, "cell")));
    }
    const auto byIdOrOrder = [&](std::span<const std::string> ids) {
        std::vector<std::int32_t> found = matchNames(ids, cells.ids);
        const auto unknown = std::ranges::find(found, noLabel);
        const std::size_t unknowns = std::ranges::count(found, noLabel);
        // Positions counted from 0 match most ids that count from 1, by accident.
        if (unknowns > 0 && unknowns < count && !parseNumber(ids[unknown - found.begin()])) {
            throw InputError(table.file(), "labels",
                             std::format("\"{}\" is not a cell of the data set. Use its cell ids.",
                                         ids[unknown - found.begin()]));
        }
        if (ids.size() != count || unknowns > 0) {
            found.resize(count);
            std::iota(found.begin(), found.end(), 0);
        }
        return found;
    };
    const std::size_t first = labelled ? 1 : 0;
    const auto columnCells =
        byIdOrOrder(headless ? std::span<const std::string>() : std::span(header).subspan(first));
    const auto rowCells = labelled ? byIdOrOrder(table.labels(0).texts()) : columnCells;

    Edges edges;
    for (std::size_t column = 0; column < count; ++column) {
        std::vector<double> values = table.numbers(first + column);
        if (headless) {
            values.insert(values.begin(), parseNumber(header[column]).value_or(NAN));
        }
        for (std::size_t row = 0; row < count; ++row) {
            if (values[row] == 1) {
                edges.push_back(Edge::between(rowCells[row], columnCells[column]));
            } else if (values[row] != 0) {
                throw InputError(
                    table.file(),
                    std::format("row {}, column {} of the matrix", row + 1, column + 1),
                    "is neither 0 nor 1. Mark each edge with 1.");
            }
        }
    }
    return edges;
}

} // namespace

Columns readEdgeTable(const std::filesystem::path& file, const Cells& cells, const Job& job) {
    const Table table(file, job);
    Columns columns;
    for (const char* name : {"source", "target", "status"}) {
        const auto column = table.find({name});
        if (!column) {
            throw InputError(
                file, "",
                "lacks one of the columns source, target and status. Give the edges.csv "
                "of a reconstruction.");
        }
        Labels labels = columns.size() < 2 ? Labels{.names = cells.ids,
                                                    .codes = cellsNamedIn(table, *column, cells)}
                                           : table.labels(*column);
        columns.push_back({name, std::move(labels)});
    }
    for (const char* name : {"distance", "score", "spread", "strength", "pairs"}) {
        if (const auto column = table.find({name})) {
            columns.push_back({name, table.numbersOrMissing(*column)});
        }
    }
    for (const char* name : {"range", "split", "direction", "ligand", "receptor"}) {
        if (const auto column = table.find({name})) {
            columns.push_back({name, table.labels(*column)});
        }
    }
    return columns;
}

Edges reconstructedEdges(const Columns& table) {
    const auto& sources = std::get<Labels>(table[0].values).codes;
    const auto& targets = std::get<Labels>(table[1].values).codes;
    const auto& statuses =
        std::get<Labels>(std::ranges::find(table, "status", &Column::name)->values);
    Edges edges;
    for (std::size_t row = 0; row < sources.size(); ++row) {
        if (nameKey(statuses[row]) != "dropped" && sources[row] != targets[row]) {
            edges.push_back(Edge::between(sources[row], targets[row]));
        }
    }
    sortUnique(edges);
    return edges;
}

Edges readCellEdges(const std::filesystem::path& file, const Cells& cells, const Job& job) {
    const Table table(file, job);
    const auto source = table.find({"source"});
    const auto target = table.find({"target"});
    Edges edges;
    if (source && target) {
        edges = listedEdges(table, *source, *target, cells);
    } else {
        edges = readAdjacencyMatrix(table, cells);
    }
    std::erase_if(edges, [](Edge edge) { return edge.first == edge.second; });
    sortUnique(edges);
    return edges;
}

} // namespace juxta
