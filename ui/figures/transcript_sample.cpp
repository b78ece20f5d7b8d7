#include "ui/figures/transcript_sample.h"

namespace juxta::ui {

TranscriptSample TranscriptSample::of(const Transcripts& transcripts, const Box& box,
                                      std::size_t most, std::int32_t sparedGene, const Job& job) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < transcripts.size(); ++i) {
        count += box.contains(transcripts.position(i)) ? 1 : 0;
    }
    job.throwIfCancelled();
    TranscriptSample sample{.stride = count == 0 ? 1 : (count - 1) / most + 1};
    sample.rows.reserve(count / sample.stride + 1);
    std::size_t untilNext = 1;
    for (std::uint32_t i = 0; i < transcripts.size(); ++i) {
        if (!box.contains(transcripts.position(i))) {
            continue;
        }
        if (transcripts.genes.codes[i] == sparedGene) {
            sample.rows.push_back(i);
        } else if (--untilNext == 0) {
            sample.rows.push_back(i);
            untilNext = sample.stride;
        }
    }
    return sample;
}

std::optional<std::uint32_t> TranscriptSample::near(const TissueState& state, Point point,
                                                    double reach) const {
    std::optional<std::uint32_t> nearest;
    double least = reach * reach;
    for (const std::uint32_t row : rows) {
        const double squared = squaredDistance(point, state.dataset->transcripts->position(row));
        if (squared <= least &&
            (state.showing != Showing::Moved || state.moveOf(row) != Move::Stayed)) {
            least = squared;
            nearest = row;
        }
    }
    return nearest;
}

std::int32_t markedGene(const TissueState& state) {
    const Dataset& dataset = *state.dataset;
    if (state.colourBy != ColourBy::Gene || dataset.expression.genes.empty()) {
        return noLabel;
    }
    const std::vector<std::string>& names = dataset.transcripts->genes.names;
    const auto found = std::ranges::find(names, dataset.expression.genes[state.gene]);
    return found == names.end() ? noLabel : static_cast<std::int32_t>(found - names.begin());
}

} // namespace juxta::ui
