#pragma once

#include "core/segmentation/nuclei.h"

namespace juxta {

/// A ring for each cell, empty for one without transcripts. `cells` has the cell of each
/// transcript, numbered like the nuclei.
///
/// Rings are simple, have at least four vertices, and neither overlap nor touch. Their coordinates
/// are exact as floats, so all that holds in the files too. A ring follows the density of its
/// cell's transcripts, and encloses the cell's nuclei except where they meet another cell's.
Ragged<Point> traceOutlines(const Transcripts& transcripts, std::span<const std::int32_t> cells,
                            std::size_t cellCount, const Nuclei& nuclei, const Job& job);

} // namespace juxta
