#pragma once

#include "core/io/table_writer.h"

namespace juxta::team {

/// As juxta::writeTable(), for a Parquet file of which each rank has some rows. The lead writes.
void writeTable(const std::filesystem::path& file, const Columns& columns, const Job& job);

} // namespace juxta::team
