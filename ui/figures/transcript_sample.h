#pragma once

#include "ui/state/tissue_state.h"

namespace juxta::ui {

/// The transcripts that are drawn. Recolouring and picking look at these alone, so neither grows
/// with the slide.
struct TranscriptSample {
    std::vector<std::uint32_t> rows;
    std::size_t stride = 1;

    /// An even share of those in `box`, about `most` at most, and there all of `sparedGene`.
    static TranscriptSample of(const Transcripts& transcripts, const Box& box, std::size_t most,
                               std::int32_t sparedGene, const Job& job = {});

    /// The nearest within `reach` that the state shows.
    [[nodiscard]] std::optional<std::uint32_t> near(const TissueState& state, Point point,
                                                    double reach) const;
};

/// The code among the transcripts' genes of the one that colours the tissue, or noLabel.
std::int32_t markedGene(const TissueState& state);

} // namespace juxta::ui
