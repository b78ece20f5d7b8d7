#pragma once

#include "core/data/dataset.h"
#include "core/io/import_options.h"

#include <functional>
#include <optional>

/// What the columns mean in anything with a row per cell: a table, or AnnData's obs.
namespace juxta {

struct PositionColumns {
    std::size_t x = 0;
    std::size_t y = 0;
};

/// The X and Y that are spelled most alike, since R calls its row numbers "X". Throws where that
/// leaves a doubt, and adds a notice where there was a choice.
std::optional<PositionColumns> findPosition(const std::vector<std::string>& columns,
                                            const std::filesystem::path& file,
                                            ImportSummary& summary,
                                            const ImportOptions& options = {});

/// Whether the options name the column as a position, the types or the samples.
bool isChosen(const std::string& column, const ImportOptions& options);

struct CellColumns {
    std::vector<std::string> names;
    /// A value for each cell of the data set.
    std::function<Labels(std::size_t column)> read;
};

/// Takes the column as the cell types, unless it is empty or nearly every cell has its own value.
bool adoptTypes(Dataset& dataset, const CellColumns& columns, std::size_t column,
                const ImportOptions& options);

/// These fill in what the cells still lack from the chosen columns or those with the usual names,
/// and say which.
void adoptNamedTypes(Dataset& dataset, const CellColumns& columns, const ImportOptions& options);
void adoptSamples(Dataset& dataset, const CellColumns& columns, const ImportOptions& options);

inline void adoptAnnotations(Dataset& dataset, const CellColumns& columns,
                             const ImportOptions& options = {}) {
    adoptNamedTypes(dataset, columns, options);
    adoptSamples(dataset, columns, options);
}

} // namespace juxta
