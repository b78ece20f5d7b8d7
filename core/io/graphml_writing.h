#pragma once

#include "core/io/table_writer.h"

namespace juxta {

/// An undirected graph. The codes of the first two columns of `edges` are rows of `nodes`, and all
/// other columns become attributes. The columns must own their values.
void writeGraphMl(const std::filesystem::path& file, const Columns& nodes, const Columns& edges,
                  const Job& job);

} // namespace juxta
