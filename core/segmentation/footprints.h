#pragma once

#include "core/segmentation/nuclear_frames.h"

namespace juxta {

/// How strongly each cell bids for the nodes of a grid: by the density of its transcripts, relative
/// to what is usual within it, and by the nearness of its nuclei. Lengths are in steps of the grid.
class Footprints {
public:
    /// What a bid must exceed for the node to belong to any cell.
    static constexpr float floor = 0.31F;

    /// Refers to `nuclei`.
    Footprints(const Transcripts& transcripts, std::span<const std::int32_t> cells,
               std::size_t cellCount, const Nuclei& nuclei, double stepUm, const Job& job);

    /// Beyond it, the cell bids nothing. Empty for a cell without transcripts.
    std::vector<Box> windows;
    /// A node that the cell is sure to win: in its own frame, or else clear of all others.
    std::vector<Node> anchors;

    /// One for each node of the cell's window.
    [[nodiscard]] std::vector<float> bidsOf(std::size_t cell) const;

private:
    struct Spread {
        Point centre;
        double reach = 0; ///< Transcripts beyond it have strayed
        double blur = 0;
    };

    [[nodiscard]] bool counts(std::size_t cell, Point transcript) const;
    void measure(std::size_t cell);
    void separateAnchors(const Job& job);

    Ragged<FloatPoint> transcripts_;
    NuclearFrames frames_;
    std::vector<Spread> spreads_;
};

} // namespace juxta
