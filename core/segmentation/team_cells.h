#pragma once

#include "core/segmentation/nuclei.h"

/// What needs all the transcripts of a cell, where they may lie with several ranks.
namespace juxta::team {

/// As juxta::traceOutlines(). Each rank traces a strip of the slide, and all get every ring.
Ragged<Point> traceOutlines(const Transcripts& transcripts, std::span<const std::int32_t> cells,
                            std::size_t cellCount, const Nuclei& nuclei, const Job& job);

/// As juxta::countTranscripts(), but only the lead gets any cells.
Expression countTranscripts(const Transcripts& transcripts, std::span<const std::int32_t> cells,
                            std::size_t cellCount);

} // namespace juxta::team
