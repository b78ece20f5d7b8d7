#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/io/import_options.h"

namespace juxta {

struct SeparateTables {
    std::filesystem::path expression; ///< Cells in rows or in columns, or a 10x matrix
    std::filesystem::path coordinates;
    std::filesystem::path types; ///< May be empty
};

/// Joins by id where both tables have ids, and otherwise by order.
Dataset readSeparateTables(const SeparateTables& files, const Job& job,
                           const ImportOptions& options = {});

/// Gives the cells the types of the table `options.annotations`.
void addAnnotations(Dataset& dataset, const ImportOptions& options, const Job& job);

} // namespace juxta
