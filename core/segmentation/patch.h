#pragma once

#include "core/segmentation/nuclei.h"

namespace juxta {

/// A part of a slide, and the nuclei that belong to it.
struct Area {
    std::vector<Box> boxes;

    std::span<const std::uint32_t> nuclei;
};

/// An area's transcripts along a space-filling curve, with their neighbours and nearest nuclei.
/// Transcripts and cells have numbers of the patch's own.
struct Patch {
    std::vector<Box> boxes;
    Nuclei nuclei;

    std::vector<std::uint32_t> rows; ///< In the area's transcripts
    std::vector<Point> positions;
    std::vector<std::int32_t> genes;
    IndexRows neighbours; ///< Empty until linkNeighbours()
    std::vector<std::int32_t> nearestNucleus;
    std::vector<float> nucleusDistance; ///< To the outline; negative inside

    /// The cell of the transcripts in a nucleus, or in a rim that no other nucleus is near.
    /// These are the links that Segger learns from.
    std::vector<std::int32_t> seeds;

    [[nodiscard]] std::size_t size() const { return positions.size(); }
    [[nodiscard]] std::int32_t nucleusWithin(std::size_t transcript, double reach) const {
        return nucleusDistance[transcript] <= reach ? nearestNucleus[transcript] : noLabel;
    }
};

/// The transcripts are those of the area, and need no ids. The area must have a nucleus.
Patch makePatch(const Transcripts& transcripts, const Nuclei& nuclei, const Area& area,
                const Job& job);

void linkNeighbours(Patch& patch, const Job& job);

} // namespace juxta
