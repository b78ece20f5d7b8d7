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
    std::size_t rejected = 0;

    double usualRadius = 0;
    /// The usual distance from a nucleus to the edge of its second neighbour: the room that
    /// cytoplasm has in this tissue.
    double usualGap = 0;

    [[nodiscard]] std::size_t size() const { return ids.size(); }
    [[nodiscard]] std::vector<Point> centres() const;
    /// Negative inside a nucleus of the cell.
    [[nodiscard]] double distanceTo(std::size_t cell, Point point) const;
};

/// Rejects outlines that are specks, tangles or far larger than the rest. Throws InputError when
/// fewer than two cells are left.
Nuclei prepareNuclei(const Outlines& outlines, const Job& job);

} // namespace juxta
