#pragma once

#include "core/segmentation/nuclei.h"
#include "core/segmentation/options.h"

#include <optional>

namespace juxta {

/// The likeliest cells of a transcript, best first. A score is the probability that the cell made
/// the transcript; what the scores lack of 1 is left to the background and to other cells.
class Candidates {
public:
    static constexpr std::size_t most = 3;

    /// noLabel where there are fewer.
    [[nodiscard]] std::int32_t cell(std::size_t rank = 0) const { return cells_[rank]; }
    [[nodiscard]] float score(std::size_t rank = 0) const { return scores_[rank] / scale; }
    [[nodiscard]] std::int32_t cellAbove(double cut) const {
        return score() >= cut ? cell() : noLabel;
    }

    /// Keeps the cell if it is among the likeliest.
    void offer(std::int32_t cell, float score) {
        auto stored = static_cast<std::uint16_t>(score * scale + 0.5F);
        for (std::size_t rank = 0; rank < most; ++rank) {
            if (stored > scores_[rank]) {
                std::swap(stored, scores_[rank]);
                std::swap(cell, cells_[rank]);
            }
        }
    }
    void renumber(std::span<const std::int32_t> numbers) { recode(cells_, numbers); }

    bool operator==(const Candidates&) const = default;

private:
    // Sixteen bits, since a slide has these for every transcript.
    static constexpr float scale = 65535;
    std::array<std::int32_t, most> cells_{noLabel, noLabel, noLabel};
    std::array<std::uint16_t, most> scores_{};
};

/// What was learned from a slide. Nucleus expansion learns nothing.
struct SlideModel {
    std::shared_ptr<const Segger> segger;
    TrainingHistory history;
    std::optional<LinkQuality> test; ///< On tiles kept from training and from the choice of epoch
    std::vector<std::string> notices;
};

/// A row for each transcript, in the order of the data set. Cells are numbered like the nuclei,
/// and those past the nuclei are fragments.
struct Scoring {
    Nuclei nuclei;
    std::size_t cellCount = 0;
    std::vector<Candidates> candidates;

    /// The baselines: the nearest nucleus within the reach of expansion, or noLabel, and whether
    /// the transcript lies in it.
    std::vector<std::int32_t> nearestNucleus;
    std::vector<std::uint8_t> inNucleus;
};

/// Trains on a bounded sample of the slide, or reads the model that the options name.
SlideModel learnSlide(const Dataset& dataset, const SegmentationOptions& options,
                      const RunOptions& run, const Job& job);

/// Works tile by tile. `dataset` is the one that was learned from, or a part of it. Finished tiles
/// are kept in `resumeFolder`, unless that is empty, and a run with the same data, options and
/// model takes them from there. The caller removes the folder once the result is safe.
Scoring scoreTranscripts(const Dataset& dataset, const SlideModel& model,
                         const SegmentationOptions& options,
                         const std::filesystem::path& resumeFolder, const Job& job);

/// For `SegmentationOptions::modelFile`. Throws InputError when there is no trained network.
void saveModel(const std::filesystem::path& file, const SlideModel& model);

struct SegmentationCost {
    double seconds = 0;
    double bytes = 0; ///< At the peak, with the data set
};

/// From measured rates, and at once.
SegmentationCost estimateCost(const Dataset& dataset, const SegmentationOptions& options);

} // namespace juxta
