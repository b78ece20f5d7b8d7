#pragma once

#include "core/segmentation/link_graphs.h"
#include "core/segmentation/scoring.h"

namespace juxta {

/// Trains a network, or takes the one that a stopped run left in `folder`, unless that is empty.
/// Training again on a GPU or on other ranks would give another, and void the finished tiles.
SlideModel trainOrResume(const TileSplit& tiles, const Matrix& geneFeatures,
                         const SegmentationOptions& options, const RunOptions& run,
                         const std::filesystem::path& folder, const Job& job);

/// learnSlide() with such a folder.
SlideModel learnOrResume(const Transcripts& transcripts, const Nuclei& nuclei,
                         const SegmentationOptions& options, const RunOptions& run,
                         const std::filesystem::path& resumeFolder, const Job& job);

} // namespace juxta
