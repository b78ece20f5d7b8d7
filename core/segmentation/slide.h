#pragma once

#include "core/segmentation/nuclei.h"

namespace juxta {

/// The transcripts along a space-filling curve, with their neighbours and nearest nuclei.
struct Slide {
    Nuclei nuclei;
    std::size_t geneCount = 0;

    std::vector<std::uint32_t> original; ///< Each transcript's position in the data set
    std::vector<Point> positions;
    std::vector<std::int32_t> genes;
    IndexRows neighbours;
    std::vector<std::int32_t> nearestNucleus;
    std::vector<float> nucleusDistance; ///< To the outline; negative inside

    /// The cell of the transcripts in a nucleus, or in a thin rim that no other nucleus is near.
    /// These are the links that Segger learns from.
    std::vector<std::int32_t> seeds;

    [[nodiscard]] std::size_t size() const { return positions.size(); }
    [[nodiscard]] std::int32_t nucleusWithin(std::size_t transcript, double reach) const {
        return nucleusDistance[transcript] <= reach ? nearestNucleus[transcript] : noLabel;
    }

    template <typename T>
    [[nodiscard]] std::vector<T> inOriginalOrder(const std::vector<T>& values) const {
        std::vector<T> result(values.size());
        for (std::size_t transcript = 0; transcript < values.size(); ++transcript) {
            result[original[transcript]] = values[transcript];
        }
        return result;
    }
};

Slide prepareSlide(const Dataset& dataset, const Job& job);

/// A cell, or noLabel, and a score for each transcript. Cells past the nuclei are fragments.
struct Assignment {
    std::vector<std::int32_t> cells;
    std::vector<float> scores;
    std::size_t cellCount = 0;
};

} // namespace juxta
