#pragma once

#include "core/learn/segger.h"
#include "core/segmentation/patch.h"

namespace juxta {

/// Tiles of equal transcript counts, split three ways by place. No edge leaves its tile. Each
/// graph joins tiles from all over the slide, so that its cells are a fair source of negatives.
struct TileSplit {
    std::vector<TranscriptGraph> training;
    std::vector<TranscriptGraph> validation;
    std::vector<TranscriptGraph> test;
};

/// Throws InputError when too few transcripts lie in
/// nuclei to learn from.
TileSplit splitTiles(const Patch& patch, const RunOptions& run, const Job& job);

/// How well a transcript's gene alone tells its cell from a random one; NaN without links.
double geneAuroc(const Segger& segger, std::vector<TranscriptGraph> graphs, const Job& job);

enum class Embed : std::uint8_t { Cells, CellsAndTranscripts };

/// Runs the network over a patch, a run of its transcripts at a time, with each cell described by
/// the transcripts that `members` gives it. A run's halo holds all that can reach it through the
/// layers, so the result does not depend on `tileSize`.
LinkEmbeddings embedPatch(const Patch& patch, const Segger& segger,
                          const std::vector<std::int32_t>& members, std::size_t cellCount,
                          Embed embed, const Job& job, std::size_t tileSize = 16384);

} // namespace juxta
