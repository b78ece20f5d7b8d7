#pragma once

#include "core/interactions/assessment.h"

namespace juxta {

/// What a score is, in the words of the window and of the exports.
inline constexpr const char* scoreMeaning =
    "The score is how strongly expression and the rest of the network predict that two cells are "
    "linked in the spatial graph. It has no direction and is not a measurement of signalling.";

inline constexpr const char* splitMeaning =
    "The model was not told whether a held-out pair is an edge. It may have trained on the other "
    "pairs, whose scores are therefore too good.";

/// Where a pair stands in the initial graph.
enum class Range : std::uint8_t { Proximal, Intermediate, Unlinked };
enum class EdgeStatus : std::uint8_t { Kept, New, Dropped, Absent };

std::string nameOf(Range range);
std::string nameOf(EdgeStatus status);

struct ScoredPair {
    Edge cells;
    float score = 0;
    float spread =
        NAN; ///< The deviation of the score between the folds' models; NaN with one split
    Range range = Range::Unlinked;
    bool heldOut = false; ///< Otherwise the model may have trained on this pair

    [[nodiscard]] EdgeStatus status(float threshold) const {
        if (range == Range::Unlinked) {
            return score >= threshold ? EdgeStatus::New : EdgeStatus::Absent;
        }
        return score >= threshold ? EdgeStatus::Kept : EdgeStatus::Dropped;
    }
    [[nodiscard]] const char* splitName() const { return heldOut ? "held out" : "training"; }
};

/// The spatially plausible pairs, sorted: the initial edges, and nearby pairs that span no gap.
std::vector<ScoredPair> scorePlausiblePairs(const Cells& cells, const CellGraph& graph,
                                            HoldOutRule isHeldOut, const PairScore& score);

/// In a sorted list; null when the pair was not scored.
const ScoredPair* findPair(const std::vector<ScoredPair>& pairs, Edge cells);

/// The threshold at which the reconstructed network has as many edges as the initial one.
float sizeMatchingThreshold(const std::vector<ScoredPair>& pairs);

} // namespace juxta
