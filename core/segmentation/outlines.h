#pragma once

#include "core/segmentation/nuclei.h"

namespace juxta {

/// A ring for each cell, empty for one without transcripts. It is star-shaped, hence never crosses
/// itself, and passes just beyond the nucleus and the transcripts that did not stray.
Ragged<Point> traceOutlines(const Transcripts& transcripts, std::span<const std::int32_t> cells,
                            std::size_t cellCount, const Nuclei& nuclei, const Job& job);

} // namespace juxta
