#pragma once

#include "core/data/dataset.h"
#include "core/io/table_writer.h"

namespace juxta {

/// A row for each cell. The type is empty where the data has none.
Columns domainTable(const Cells& cells, const Labels& domains);

} // namespace juxta
