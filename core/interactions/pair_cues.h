#pragma once

#include "core/interactions/edge_split.h"
#include "core/interactions/model.h"

namespace juxta {

/// Describes some pairs by the edges that a model is shown, none of which should be those pairs.
class PairCues {
public:
    /// The tissue must outlive this. No cues are made for a model without the pair decoder.
    PairCues(Edges pairs, const ShownEdges& shown, const TenetTissue& tissue,
             const TenetBlocks& blocks, const Job& job);

    [[nodiscard]] const IndexRows& neighbours() const { return neighbours_; }
    [[nodiscard]] const Edges& pairs() const { return pairs_; }

    /// A row for each pair, valid until the next call.
    const Matrix& on(const NeighbourAxes& axes, const Job& job);

    /// The model's uncalibrated score of each pair.
    std::vector<float> logits(const Tenet& tenet, const NeighbourAxes& axes, const Job& job);

private:
    const TenetTissue* tissue_;
    Edges pairs_;
    IndexRows neighbours_;
    Matrix cues_;
};

/// Of two rows, with zero for a row of zeros.
inline float cosine(std::span<const float> a, std::span<const float> b) {
    return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b) + 1e-12F);
}

} // namespace juxta
