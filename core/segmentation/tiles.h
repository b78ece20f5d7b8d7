#pragma once

#include "core/learn/segger.h"
#include "core/segmentation/slide.h"

namespace juxta {

/// Tiles of equal transcript counts, split three ways by place. No edge leaves its tile. Each
/// graph joins tiles from all over the slide, so that its cells are a fair source of negatives.
struct TileSplit {
    std::vector<TranscriptGraph> training;
    std::vector<TranscriptGraph> validation;
    std::vector<TranscriptGraph> test;
};

/// Takes a bounded sample of a large slide. Throws InputError when too few transcripts lie in
/// nuclei to learn from.
TileSplit splitTiles(const Slide& slide, const RunOptions& run, const Job& job);

/// Runs the network over the slide, tile by tile, with each cell described by the transcripts that
/// `members` gives it. A tile's halo holds all that can reach it in `layers` steps, so the result
/// does not depend on `tileSize`.
LinkEmbeddings embedSlide(const Slide& slide, const Segger& segger, int layers,
                          const Assignment& members, const Job& job, std::size_t tileSize = 16384);

} // namespace juxta
