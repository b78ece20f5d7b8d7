#pragma once

#include "core/interactions/assessment.h"

namespace juxta {

/// What a score is and which pairs it can be trusted on, in the words of the window and the
/// exports.
std::string scoreMeaning(const InteractionOptions& options);
std::string splitMeaning(const InteractionOptions& options);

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

/// The chosen ones of the spatially plausible pairs, sorted and not yet scored: the initial edges,
/// and nearby pairs that span no gap.
std::vector<ScoredPair> plausiblePairs(const Cells& cells, const CellGraph& graph,
                                       const std::function<bool(Edge)>& isChosen);

/// The mean gap between the scores and the share of pairs that are edges, in ten bands of score.
double calibrationError(std::span<const ScoredPair> pairs);

/// In a sorted list; null when the pair was not scored.
const ScoredPair* findPair(const std::vector<ScoredPair>& pairs, Edge cells);

} // namespace juxta
