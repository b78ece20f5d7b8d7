#pragma once

#include "core/segmentation/tile_scores.h"

namespace juxta {

/// Called once for each tile, perhaps from several threads, with all its fragments and the rows of
/// this rank's transcripts, which count along Tiling::transcripts.
using TileReceiver = std::function<void(std::size_t tile, TileScores)>;

/// Has every tile scored, by this process's threads or by the rank that it is dealt to.
void scoreTiles(const Transcripts& transcripts, const Tiling& tiling, const TileScorer& scorer,
                const Job& job, const TileReceiver& receive);

} // namespace juxta
