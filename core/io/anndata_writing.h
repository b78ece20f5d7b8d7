#pragma once

#include "core/data/dataset.h"
#include "core/data/sparse_rows.h"
#include "core/io/table_writer.h"

namespace juxta {

/// What goes into an AnnData file beside the cells' ids, positions and expression.
struct AnnDataExtras {
    Columns obs; ///< They must own their values
    std::vector<std::pair<std::string, SparseRows>> obsp;
    std::vector<std::pair<std::string, std::vector<std::string>>> uns;
};

void writeAnnData(const std::filesystem::path& file, const Dataset& dataset,
                  const AnnDataExtras& extras, const Job& job);

} // namespace juxta
