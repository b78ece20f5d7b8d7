#include "core/io/cell_keys.h"

#include "core/base/text.h"

#include <format>

namespace juxta {

Labels cellKeys(const Table& table, std::size_t column, bool perField) {
    // Recent CosMx tables have the text "cell_id" before the number "cell_ID".
    for (std::size_t other = column;
         perField && other < table.columnNames().size() && !table.holdsNumbers(column); ++other) {
        column = nameKey(table.columnNames()[other]) == "cellid" ? other : column;
    }
    Labels cells = table.labels(column);
    std::vector<std::int32_t> mapping;
    mapping.reserve(cells.names.size());
    for (const std::string& name : cells.names) {
        const bool none =
            name == (perField ? "0" : "-1") || lowerCase(name) == "unassigned" || isMissing(name);
        mapping.push_back(none ? noLabel : static_cast<std::int32_t>(mapping.size()));
    }
    recode(cells.codes, mapping);
    if (!perField) {
        return cells;
    }
    const Labels fields = table.labels(table.require({"fov"}, "the field of view (fov)"));
    LabelsBuilder keys;
    for (std::size_t row = 0; row < cells.codes.size(); ++row) {
        keys.add(cells[row].empty() ? "" : std::format("{}_{}", fields[row], cells[row]));
    }
    return std::move(keys.labels);
}

bool isCosmxHeader(const std::vector<std::string>& columns) {
    return findName(columns, {"xglobalpx"}) && findName(columns, {"fov"});
}

} // namespace juxta
