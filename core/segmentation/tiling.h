#pragma once

#include "core/segmentation/options.h"
#include "core/segmentation/patch.h"
#include "core/spatial/grid.h"

namespace juxta {

constexpr double transcriptsPerTile = 400'000;
constexpr double cellsPerTile = 3600;
constexpr double sampledTranscripts = 400'000;
constexpr double sampledCells = 8000;
/// For the fitting of its surface.
constexpr std::size_t transcriptsAsCostlyAsACell = 100;

/// Squares of a slide, with the transcripts and nuclei in and around each.
struct Tiling {
    Grid grid;
    std::vector<std::uint64_t> keys;
    std::vector<Box> boxes; ///< With the halo, and no larger than the slide
    IndexRows transcripts;
    IndexRows nuclei;

    [[nodiscard]] std::size_t size() const { return keys.size(); }
    [[nodiscard]] bool owns(std::size_t tile, Point point) const {
        return grid.keyAt(point) == keys[tile];
    }
    [[nodiscard]] Area area(std::size_t tile) const {
        return {.boxes = {boxes[tile]}, .nuclei = nuclei[tile]};
    }
};

/// Every tile that is near a nucleus, each with a halo so wide that no seam shows.
Tiling tileSlide(const Transcripts& transcripts, const Nuclei& nuclei,
                 const SegmentationOptions& options, const Job& job);

/// All of a small slide, and squares from all over a large one.
Patch sampleSlide(const Transcripts& transcripts, const Nuclei& nuclei, const RunOptions& run,
                  const Job& job);

} // namespace juxta
