#pragma once

#include "core/data/labels.h"

#include <array>
#include <cmath>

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
        auto stored = static_cast<std::uint16_t>(std::lrint(score * scale));
        for (std::size_t rank = 0; rank < most; ++rank) {
            if (stored > scores_[rank]) {
                std::swap(stored, scores_[rank]);
                std::swap(cell, cells_[rank]);
            }
        }
    }
    template <typename NumberOf>
    void renumber(const NumberOf& numberOf) {
        for (std::int32_t& cell : cells_) {
            cell = cell == noLabel ? noLabel : numberOf(cell);
        }
    }

    bool operator==(const Candidates&) const = default;

private:
    // Sixteen bits, since a slide has these for every transcript.
    static constexpr float scale = 65535;
    std::array<std::int32_t, most> cells_{noLabel, noLabel, noLabel};
    std::array<std::uint16_t, most> scores_{};
};

} // namespace juxta
