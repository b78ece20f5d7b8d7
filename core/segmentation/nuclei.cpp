#include "core/segmentation/nuclei.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/genes/normalise.h"
#include "core/spatial/point_index.h"

#include <format>
#include <numbers>

namespace juxta {
namespace {

constexpr double smallestAreaUm2 = 0.5;
constexpr double largestAreaInMedians = 30;
constexpr float largestHullRatio = 4;

Moments joined(const std::vector<Moments>& parts) {
    Moments whole;
    for (const Moments& part : parts) {
        whole.area += part.area;
    }
    for (const Moments& part : parts) {
        whole.centre = whole.centre + part.centre * (part.area / whole.area);
    }
    for (const Moments& part : parts) {
        whole.spread = whole.spread + (part.spread + Covariance::of(part.centre - whole.centre)) *
                                          (part.area / whole.area);
    }
    return whole;
}

double usualSpacing(const Nuclei& nuclei, const Job& job) {
    const std::vector<Point>& centres = nuclei.spots.centres;
    const PointIndex index(centres);
    std::vector<double> distances(centres.size());
    parallelFor(centres.size(), 256, job, [&](std::size_t i) {
        std::array<Neighbour, 4> buffer;
        distances[i] = std::sqrt(index.nearest(centres[i], buffer).back().squaredDistance);
    });
    return std::clamp(median(distances), 4.0, 30.0);
}

void requireSegmentable(const Dataset& dataset, const Nuclei& nuclei) {
    if (dataset.transcripts->size() == 0) {
        throw InputError("Segmentation needs transcripts, and this data set has none. Open a "
                         "Xenium, MERSCOPE or CosMx folder, or a table of transcripts.");
    }
    if (nuclei.size() < 2 && nuclei.rejected > 2) {
        throw InputError("Segmentation found " + counted(nuclei.rejected, "nucleus outline") +
                         " of implausible size or shape, and too few others. If they are not in "
                         "µm, give the import setting \"µm per unit\" (--um-per-unit).");
    }
    if (nuclei.size() < 2) {
        throw InputError(
            "Segmentation needs the outlines of at least two nuclei, and this data set has " +
            counted(nuclei.size(), "usable one") + ". Add them in the import settings (--nuclei).");
    }
    if (!dataset.inMicrometres && (nuclei.usualRadius < 1.5 || nuclei.usualRadius > 10)) {
        throw InputError(
            std::format("Segmentation needs micrometres, and nuclei with a radius of {:.3g} are in "
                        "another unit. Give the import setting \"µm per unit\" (--um-per-unit).",
                        nuclei.usualRadius));
    }
}

} // namespace

std::vector<Point> Nuclei::centres() const {
    std::vector<Point> result;
    std::ranges::transform(shapes, std::back_inserter(result), &Moments::centre);
    return result;
}

double Nuclei::distanceTo(std::size_t cell, Point point) const {
    double nearest = Box::infinity;
    for (const std::uint32_t ring : ringsOfCell[cell]) {
        nearest = std::min(nearest, signedDistance(rings[ring], point));
    }
    return nearest;
}

Nuclei Nuclei::subset(std::span<const std::uint32_t> cells) const {
    Nuclei part{.ids = take(ids, cells),
                .shapes = take(shapes, cells),
                .features = Matrix(cells.size(), features.columns),
                .usualRadius = usualRadius,
                .usualSpacing = usualSpacing};
    for (std::size_t row = 0; row < cells.size(); ++row) {
        std::ranges::copy(features[cells[row]], part.features[row].begin());
        std::size_t spot = ringsOfCell.offsets[cells[row]];
        for (const std::uint32_t ring : ringsOfCell[cells[row]]) {
            part.spots.centres.push_back(spots.centres[spot++]);
            part.spots.cells.push_back(static_cast<std::int32_t>(row));
            part.ringsOfCell.values.push_back(part.rings.size());
            part.rings.addRow(rings[ring]);
        }
        part.ringsOfCell.endRow();
    }
    return part;
}

Nuclei prepareNuclei(const Dataset& dataset, const Job& job) {
    const Outlines& outlines = seedOutlines(dataset);
    job.report("Measuring nuclei");
    std::vector<Moments> moments(outlines.size());
    std::vector<std::array<float, 4>> features(outlines.size());
    std::vector<double> areas(outlines.size());
    parallelFor(outlines.size(), 256, job, [&](std::size_t ring) {
        moments[ring] = momentsOf(outlines.rings[ring]);
        features[ring] = boundaryFeatures(outlines.rings[ring]);
        areas[ring] = moments[ring].area;
    });
    const double usualArea = median(areas);

    Nuclei nuclei{.rings = outlines.rings, .usualRadius = std::sqrt(usualArea / std::numbers::pi)};
    Labels owners = outlines.owners;
    for (std::size_t ring = 0; ring < outlines.size(); ++ring) {
        const Covariance spread = moments[ring].spread;
        if (areas[ring] < smallestAreaUm2 || areas[ring] > largestAreaInMedians * usualArea ||
            features[ring][1] > largestHullRatio || spread.xx <= 0 || spread.determinant() <= 0) {
            owners.codes[ring] = noLabel;
            ++nuclei.rejected;
        }
    }
    owners = owners.sorted();
    nuclei.ids = owners.names;
    requireSegmentable(dataset, nuclei);

    nuclei.ringsOfCell = groupByLabel(owners.codes, nuclei.size());
    nuclei.features = Matrix(nuclei.size(), 4);
    for (std::size_t cell = 0; cell < nuclei.size(); ++cell) {
        const auto rings = nuclei.ringsOfCell[cell];
        nuclei.shapes.push_back(joined(take(moments, rings)));
        for (const std::uint32_t ring : rings) {
            nuclei.spots.centres.push_back(moments[ring].centre);
            nuclei.spots.cells.push_back(static_cast<std::int32_t>(cell));
        }
        const std::uint32_t largest =
            std::ranges::max(rings, {}, [&](auto ring) { return areas[ring]; });
        std::ranges::copy(features[largest], nuclei.features[cell].begin());
    }
    standardiseColumns(nuclei.features);
    nuclei.usualSpacing = usualSpacing(nuclei, job);
    return nuclei;
}

} // namespace juxta
