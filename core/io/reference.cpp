#include "core/io/reference.h"

#include "core/base/text.h"
#include "core/io/anndata.h"
#include "core/io/cell_table.h"

namespace juxta {

Dataset openReference(const std::filesystem::path& file, const Job& job) {
    if (!std::filesystem::is_regular_file(file)) {
        throw InputError(file, "", "there is no such file. Choose an .h5ad file or a table.");
    }
    if (lowerCase(file.extension().string()) == ".h5ad") {
        return readSingleCellReference(file, job);
    }
    Table table = cell_table::readCountTable(file, job);
    Dataset typed;
    adoptNamedTypes(typed, cell_table::columnsOf(table), {});
    if (typed.cells.types.empty()) {
        throw InputError(file, "header",
                         "has no cell types. Give it a row for each cell, a column for each gene, "
                         "and a column named cell_type.");
    }
    Dataset reference = cell_table::readCounts(table, cell_table::idColumn(table),
                                               std::vector<std::string>(table.rowCount()), job);
    reference.name = file.filename().string();
    reference.sources = {file};
    reference.cells.types = std::move(typed.cells.types);
    std::ranges::move(typed.summary.notices, std::back_inserter(reference.summary.notices));
    return reference;
}

} // namespace juxta
