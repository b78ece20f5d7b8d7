#pragma once

#include "core/segmentation/assignment_rules.h"
#include "core/segmentation/tiling.h"

namespace juxta {

/// The result for the transcripts that one tile owns. Cells are numbered like the slide's nuclei,
/// and then like `fragments`.
struct TileScores {
    struct Row {
        std::uint32_t transcript = 0; ///< Among those in and around the tile
        Candidates candidates;
        std::int32_t nearestNucleus = noLabel;
        std::uint8_t inNucleus = 0;
    };
    std::vector<Row> rows;
    std::vector<Fragment> fragments;
};

/// Scores tiles, and keeps them in a folder under a digest of all that they depend on.
class TileScorer {
public:
    /// All must outlive the scorer. With an empty `folder`, nothing is kept.
    TileScorer(const Nuclei& nuclei, const SlideModel& model, const SegmentationOptions& options,
               std::filesystem::path folder);

    /// `part` holds the transcripts in and around the tile. May be called from several threads.
    [[nodiscard]] TileScores scoresOf(const Tiling& tiling, std::size_t tile,
                                      const Transcripts& part, const Job& job) const;

private:
    [[nodiscard]] TileScores score(const Tiling& tiling, std::size_t tile, const Transcripts& part,
                                   const Job& job) const;

    const Nuclei* nuclei_;
    const SlideModel* model_;
    const SegmentationOptions* options_;
    std::filesystem::path folder_;
    std::size_t runDigest_ = 0;
};

} // namespace juxta
