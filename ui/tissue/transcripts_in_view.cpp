#include "ui/tissue/transcripts_in_view.h"

namespace juxta::ui {

const TranscriptSample& TranscriptsInView::sampleFor(const TissueState& state, const Box& visible) {
    const std::shared_ptr<const Transcripts>& transcripts = state.dataset->transcripts;
    const bool allFit = transcripts->size() <= most;
    const std::int32_t gene = markedGene(state);
    if (transcripts_.lock() != transcripts) {
        jobs_.cancel();
        transcripts_ = transcripts;
        sample_ = {.rows = std::vector<std::uint32_t>(allFit ? transcripts->size() : 0)};
        std::iota(sample_.rows.begin(), sample_.rows.end(), 0);
        moved_ = true;
    }
    if (!allFit && (moved_ || gene != gene_)) {
        jobs_.start([this, transcripts, visible, gene](const Job& job) {
            return [this, sample = std::make_shared<TranscriptSample>(
                              TranscriptSample::of(*transcripts, visible, most, gene, job))] {
                sample_ = std::move(*sample);
                Q_EMIT sampleChanged();
            };
        });
    }
    moved_ = false;
    gene_ = gene;
    return sample_;
}

std::optional<std::uint32_t> TranscriptsInView::near(const TissueState& state, Point point,
                                                     double reach) const {
    return transcripts_.lock() == state.dataset->transcripts ? sample_.near(state, point, reach)
                                                             : std::nullopt;
}

} // namespace juxta::ui
