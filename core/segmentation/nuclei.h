#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/data/matrix.h"
#include "core/spatial/polygon.h"

namespace juxta {

/// The cells that nuclei stand for. Several nuclei with one id are one cell.
struct Nuclei {
    std::vector<std::string> ids;
    std::vector<Moments> shapes; ///< Of all a cell's nuclei together
    Matrix features;             ///< Segger's boundary features, standardised
    Ragged<Point> rings;
    IndexRows ringsOfCell;
    /// The centre of every single nucleus, in the order of ringsOfCell. Those of one cell may lie
    /// far from their joint centre.
    struct Spots {
        std::vector<Point> centres;
        std::vector<std::int32_t> cells;
    };
    Spots spots;
    std::size_t rejected = 0;

    double usualRadius = 0;
    double usualSpacing = 0; ///< Between the centres of neighbouring cells

    [[nodiscard]] std::size_t size() const { return ids.size(); }
    [[nodiscard]] std::vector<Point> centres() const;
    /// These cells alone, with the usual measures of the whole slide.
    [[nodiscard]] Nuclei subset(std::span<const std::uint32_t> cells) const;
    /// Negative inside a nucleus of the cell.
    [[nodiscard]] double distanceTo(std::size_t cell, Point point) const;
};

inline bool growsFromNuclei(const Dataset& dataset) {
    return dataset.nuclei.size() > 0;
}

/// What cells are grown from: the data set's nuclei or, without any, its cell outlines.
inline const Outlines& seedOutlines(const Dataset& dataset) {
    return growsFromNuclei(dataset) ? dataset.nuclei : dataset.cellOutlines;
}

/// The seed outlines, less those that are specks, tangles or far larger than the rest.
/// Throws InputError for data that cannot be segmented.
Nuclei prepareNuclei(const Dataset& dataset, const Job& job);

} // namespace juxta
