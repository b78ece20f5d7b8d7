#pragma once

#include "core/segmentation/cell_fit.h"

/// The search for cells whose nucleus is out of plane.
namespace juxta {

/// Adds a fragment wherever transcripts gather that no cell explains, and returns members() with
/// theirs.
std::vector<std::int32_t> proposeFragments(CellFit& fit);

/// Removes the fragments without which the transcripts are hardly less likely. Two that share one
/// cell both seem dispensable, so with `spareTwins` only the weaker goes.
void pruneFragments(CellFit& fit, bool spareTwins);

} // namespace juxta
