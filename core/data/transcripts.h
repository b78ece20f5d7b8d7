#pragma once

#include "core/data/expression.h"
#include "core/data/geometry.h"
#include "core/data/labels.h"

#include <cstdint>
#include <span>
#include <vector>

namespace juxta {

/// The molecules that passed the filters, in micrometres.
struct Transcripts {
    std::vector<std::uint64_t> ids;
    std::vector<float> x;
    std::vector<float> y;
    Labels genes;

    [[nodiscard]] std::size_t size() const { return ids.size(); }
    [[nodiscard]] Point position(std::size_t index) const { return {x[index], y[index]}; }
};

/// The cell-by-gene counts of an assignment of transcripts to cells.
Expression countTranscripts(const Transcripts& transcripts, std::span<const std::int32_t> cellOf,
                            std::size_t cellCount);

/// The mean position of each cell's transcripts; NaN for a cell with none.
std::vector<Point> meanPositions(const Transcripts& transcripts,
                                 std::span<const std::int32_t> cellOf, std::size_t cellCount);

} // namespace juxta
