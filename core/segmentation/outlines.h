#pragma once

#include "core/segmentation/slide.h"

namespace juxta {

/// A ring for each cell, empty for one without transcripts. It is star-shaped, hence never crosses
/// itself, and passes just beyond the nucleus and the transcripts that lie among their own.
Ragged<Point> traceOutlines(const Slide& slide, const Assignment& assignment, const Job& job);

} // namespace juxta
