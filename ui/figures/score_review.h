#pragma once

#include "core/segmentation/segment.h"

#include <QString>

/// What the window derives from a segmentation in a job, so that sliders and keys answer at once.
namespace juxta::ui {

struct ScoreSummary {
    static constexpr int cutSteps = 100;

    /// For each cell number of the scoring, its row among the result's cells, or noLabel.
    std::vector<std::int32_t> rowOfCandidate;
    /// The share of transcripts that have a cell at each step of the cut.
    std::array<double, cutSteps + 1> keptShare{};

    static ScoreSummary of(const SegmentationResult& result, const Job& job);
};

/// What became of a transcript, from the other segmentation to ours.
enum class Move : std::uint8_t { Gained, Lost, ChangedCell, Stayed };

/// Another row of the quality table, beside the result.
struct Comparison {
    std::string key;
    std::string label;
    std::shared_ptr<const Segmented> other;
    std::int32_t nucleusCount = 0;
    std::array<std::size_t, 4> moves{}; ///< By Move, at the result's own cut

    [[nodiscard]] Move moveOf(std::size_t transcript, std::int32_t ourCell) const {
        const std::int32_t theirCell = other->cells[transcript];
        if (ourCell == noLabel) {
            return theirCell == noLabel ? Move::Stayed : Move::Lost;
        }
        if (theirCell == noLabel) {
            return Move::Gained;
        }
        return ourCell == theirCell ? Move::Stayed : Move::ChangedCell;
    }

    /// Reuses the cells of `earlier`, a comparison with the same scoring, if it has this key.
    static Comparison of(const SegmentationResult& result, const Dataset& source,
                         const std::string& key, const Comparison* earlier, const Job& job);
};

/// Also holds for results that were exported and opened again.
inline bool isFragment(std::string_view cellId) {
    return cellId.starts_with("fragment-");
}

/// One sentence for people who have not read the paper.
QString meaningOfScores(AssignmentRule rule);

} // namespace juxta::ui
