#pragma once

#include "core/data/edges.h"
#include "core/segmentation/slide.h"

namespace juxta {

/// What can be said of a segmentation without a truth.
struct SegmentationQuality {
    std::string key;
    std::string label;
    std::size_t cells = 0; ///< That hold a transcript
    double assignedShare = 0;
    double medianCount = 0;
    double medianAreaUm2 = 0;
    /// Mutually exclusive co-expression rate: of the cells with either gene of a pair, the share
    /// with both. Lower is cleaner, but assigning less flatters it. NaN without pairs.
    double mecr = NAN;
};

/// Pairs of common genes that share a cell far less often than chance would have it.
Edges exclusiveGenePairs(const Expression& counts);

double mecr(const Expression& counts, const Edges& genePairs);

/// The cell-by-gene counts of an assignment of the slide's transcripts.
Expression countsOf(const Slide& slide, const Transcripts& transcripts,
                    const Assignment& assignment);

/// Areas are those of traceOutlines() for every method, so that they compare.
SegmentationQuality measureQuality(const Slide& slide, const Transcripts& transcripts,
                                   const Assignment& assignment, const Edges& genePairs,
                                   const Job& job);

} // namespace juxta
