#pragma once

#include "core/segmentation/slide.h"

namespace juxta {

/// The connected groups, of at least `fewest` members, among the transcripts that are `leftOver`.
IndexRows findFragments(const Slide& slide, const std::vector<bool>& leftOver, std::size_t fewest,
                        const Job& job);

/// The median number of transcripts in the cells that have any.
std::size_t usualCellSize(const Assignment& assignment);

} // namespace juxta
