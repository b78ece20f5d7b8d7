#include "core/io/cell_keys.h"
#include "core/io/cell_table.h"
#include "core/io/cosmx_images.h"
#include "core/io/outline_files.h"
#include "core/io/vendors.h"

#include <utility>

namespace juxta {
namespace {

/// Empty for the row of a field's background.
std::vector<std::string> idsOf(const Table& table) {
    return cellKeys(table, table.require({"cellid"}, "cell_ID"), true).texts();
}

/// Returns what the table's own ids, such as "c_1_2_30", have before the field and the cell.
std::string readCells(const Table& table, Dataset& dataset, const ImportOptions& options) {
    cell_table::readPositions(dataset, table, std::nullopt, options);
    dataset.cells.ids = idsOf(table);
    const std::vector<std::string>& ids = dataset.cells.ids;
    const auto first = matchNames(ids, ids);
    for (std::size_t row = 0; row < ids.size(); ++row) {
        if (std::cmp_not_equal(first[row], row)) {
            throw table.errorAt(
                row, table.require({"cellid"}, "cell_ID"),
                "this cell of this field occurs twice. Export each slide on its own.");
        }
    }
    adoptAnnotations(dataset, cell_table::columnsOf(table), options);
    const auto named = table.find({"cell"});
    const std::string name = named && !ids.empty() ? table.labels(*named).texts().front() : "";
    return !name.empty() && name.ends_with(ids.front())
               ? name.substr(0, name.size() - ids.front().size())
               : "";
}

} // namespace

Dataset readCosmx(const VendorFolder& folder, ImportOptions& options, const Job& job) {
    options.umPerUnit = options.umPerUnit > 0 ? options.umPerUnit : cosmxUmPerPixel;
    Dataset dataset{.name = folder.name()};
    const auto source = [&](const VendorFolder::Names& names) {
        return vendor::source(dataset, folder, names);
    };
    if (const auto file = source({cosmx::outlines})) {
        dataset.cellOutlines = readOutlineFile(*file, OutlinesOf::Cells, dataset.summary, job);
    }
    std::string prefix;
    if (const auto file = source({cosmx::cells})) {
        prefix = readCells(Table(*file, job), dataset, options);
    } else {
        dataset.cells = cellsOfOutlines(dataset.cellOutlines);
    }
    if (const auto file = source({cosmx::counts}); file && dataset.cells.size() > 0) {
        Table table = cell_table::readCountTable(*file, job);
        vendor::joinMatrix(dataset, cell_table::readCounts(table, std::nullopt, idsOf(table), job),
                           *file);
    }
    vendor::addTranscripts(dataset, source({cosmx::transcripts}), job);
    for (auto* ids :
         {&dataset.cells.ids, &dataset.cellOutlines.owners.names, &dataset.nuclei.owners.names}) {
        std::ranges::for_each(*ids, [&](std::string& id) { id.insert(0, prefix); });
    }
    addCosmxImages(dataset, folder, options.umPerUnit, job);
    return dataset;
}

} // namespace juxta
