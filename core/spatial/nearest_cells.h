#pragma once

#include "core/spatial/cell_graph.h"

namespace juxta {

/// The cells of each sample along a Hilbert curve. Work in this order stays within the processor's
/// cache, and does not depend on the order of a file's rows. Coincident cells keep their order.
IndexRows cellsAlongCurve(const Cells& cells, const Job& job);

/// The nearest other cells of the same sample. A cell goes by its place along the curve.
class NearestCells {
public:
    NearestCells(const Cells& cells, std::size_t count, SpatialIndex index, const Job& job);

    [[nodiscard]] std::size_t size() const { return cells_.size(); }
    /// Nearest first. There are fewer than were asked for in a small sample.
    [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t place) const {
        return std::span(found_).subspan(place * width_, counts_[place]);
    }
    [[nodiscard]] double length(std::uint32_t place, std::uint32_t other) const {
        return distance(positions_[place], positions_[other]);
    }
    /// In the numbers of the data set.
    [[nodiscard]] Edge edge(std::uint32_t place, std::uint32_t other) const {
        return Edge::between(cells_[place], cells_[other]);
    }
    /// The median distance to the neighbour of a rank, counted from 1, passing over coincident
    /// cells.
    [[nodiscard]] double usualDistance(std::size_t rank) const;

private:
    template <typename Search>
    void searchSample(std::size_t first, std::size_t size, const Job& job, const Search& search);

    std::size_t width_;
    std::vector<std::uint32_t> cells_;
    std::vector<Point> positions_;
    std::vector<std::uint32_t> found_;
    std::vector<std::uint32_t> counts_;
};

} // namespace juxta
