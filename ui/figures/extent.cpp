#include "ui/figures/extent.h"

#include "core/base/statistics.h"

#include <array>

namespace juxta::ui {

Extent extentOf(const Dataset& dataset, const PointIndex& index, const Job& job) {
    const std::vector<Point>& positions = dataset.cells.positions;
    Extent extent;
    std::vector<double> spacings;
    for (std::size_t cell = 0; cell < positions.size(); cell += positions.size() / 2000 + 1) {
        std::array<Neighbour, 3> buffer;
        spacings.push_back(
            std::sqrt(index.nearest(positions[cell], buffer).back().squaredDistance));
    }
    std::erase(spacings, 0);
    extent.cellDiameter = spacings.empty() ? 1 : 0.55 * median(spacings);
    job.throwIfCancelled();
    for (const auto* points : {&positions, &dataset.nuclei.rings.values}) {
        std::ranges::for_each(*points, [&](Point point) { extent.bounds.include(point); });
    }
    for (std::size_t transcript = 0; transcript < dataset.transcripts->size(); ++transcript) {
        extent.bounds.include(dataset.transcripts->position(transcript));
    }
    if (extent.bounds.empty()) {
        extent.bounds.include({});
    }
    extent.bounds = extent.bounds.grown(extent.cellDiameter);
    return extent;
}

} // namespace juxta::ui
