#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

struct SeparateTables {
    std::filesystem::path expression; ///< Cells in rows or in columns
    std::filesystem::path coordinates;
    std::filesystem::path types; ///< May be empty
};

/// Joins by id where both tables have ids, and otherwise by order.
Dataset readSeparateTables(const SeparateTables& files, const Job& job);

} // namespace juxta
