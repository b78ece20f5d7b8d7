#include "ui/figures/score_review.h"

#include <QObject>

namespace juxta::ui {
namespace {

template <typename Visit>
void visitCandidates(const Scoring& scoring, const Job& job, const Visit& visit) {
    constexpr std::size_t betweenChecks = 1 << 20;
    for (std::size_t i = 0; i < scoring.candidates.size(); ++i) {
        if (i % betweenChecks == 0) {
            job.throwIfCancelled();
        }
        visit(i, scoring.candidates[i]);
    }
}

} // namespace

ScoreSummary ScoreSummary::of(const SegmentationResult& result, const Job& job) {
    ScoreSummary summary{.rowOfCandidate =
                             matchNames(result.candidateIds, result.dataset->cells.ids)};
    std::array<std::size_t, cutSteps + 1> counts{};
    visitCandidates(*result.scoring, job, [&](std::size_t, const Candidates& candidates) {
        if (candidates.cell() != noLabel) {
            ++counts[static_cast<std::size_t>(double{candidates.score()} * cutSteps)];
        }
    });
    const double total = std::max<std::size_t>(result.scoring->candidates.size(), 1);
    std::size_t kept = 0;
    for (int step = cutSteps; step >= 0; --step) {
        kept += counts[step];
        summary.keptShare[step] = kept / total;
    }
    return summary;
}

Comparison Comparison::of(const SegmentationResult& result, const Dataset& source,
                          const std::string& key, const Comparison* earlier, const Job& job) {
    Comparison comparison{.key = key,
                          .other = earlier != nullptr && earlier->key == key
                                       ? earlier->other
                                       : std::make_shared<const Segmented>(
                                             segmentationNamed(result, source, key, job)),
                          .nucleusCount = static_cast<std::int32_t>(result.scoring->nuclei.size())};
    comparison.label = std::ranges::find(result.quality, key, &SegmentationQuality::key)->label;
    visitCandidates(*result.scoring, job, [&](std::size_t i, const Candidates& candidates) {
        const Move move = comparison.moveOf(i, candidates.cellAbove(result.options.scoreCut));
        ++comparison.moves[static_cast<int>(move)];
    });
    return comparison;
}

QString meaningOfScores(AssignmentRule rule) {
    return rule == AssignmentRule::Published
               ? QObject::tr("A score is the network's link to a cell. It ranks transcripts, and "
                             "is not a probability.")
               : QObject::tr(
                     "A score is the probability that the transcript belongs to that cell.");
}

} // namespace juxta::ui
