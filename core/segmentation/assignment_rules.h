#pragma once

#include "core/segmentation/options.h"
#include "core/segmentation/slide.h"

namespace juxta {

/// The nearest nucleus within `reachUm`, with a score of 1.
Assignment assignByExpansion(const Slide& slide, double reachUm);

/// Segger's own rule: the likeliest link among the three nearest nuclei within 15 µm.
Assignment assignByLink(const Slide& slide, const Segger& segger,
                        const SegmentationOptions& options, const Job& job);

/// The default: see CellFit.
Assignment assignByLinkAndGeometry(const Slide& slide, const Segger& segger,
                                   const SegmentationOptions& options, const Job& job);

} // namespace juxta
