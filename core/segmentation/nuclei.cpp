#include "core/segmentation/nuclei.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/genes/normalise.h"
#include "core/spatial/point_index.h"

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

double usualGap(const Nuclei& nuclei, const Job& job) {
    const PointIndex index(nuclei.centres());
    std::vector<double> gaps(nuclei.size());
    parallelFor(nuclei.size(), 256, job, [&](std::size_t cell) {
        std::array<Neighbour, 5> buffer;
        std::vector<double> toOthers;
        for (const Neighbour& other :
             index.nearest(nuclei.shapes[cell].centre, buffer).subspan(1)) {
            double gap = Box::infinity;
            for (const Point vertex : nuclei.rings[nuclei.ringsOfCell[cell].front()]) {
                gap = std::min(gap, nuclei.distanceTo(other.index, vertex));
            }
            toOthers.push_back(std::max(gap, 0.0));
        }
        std::ranges::sort(toOthers);
        gaps[cell] = toOthers[std::min<std::size_t>(1, toOthers.size() - 1)];
    });
    return median(gaps);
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

Nuclei prepareNuclei(const Outlines& outlines, const Job& job) {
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
    if (nuclei.size() < 2) {
        throw InputError(
            "Segmentation needs the outlines of at least two nuclei, and this data set has " +
            counted(nuclei.size(), "usable one") + ". Add them in the import settings (--nuclei).");
    }

    nuclei.ringsOfCell = groupByLabel(owners.codes, nuclei.size());
    nuclei.features = Matrix(nuclei.size(), 4);
    for (std::size_t cell = 0; cell < nuclei.size(); ++cell) {
        const auto rings = nuclei.ringsOfCell[cell];
        nuclei.shapes.push_back(joined(take(moments, rings)));
        const std::uint32_t largest =
            std::ranges::max(rings, {}, [&](auto ring) { return areas[ring]; });
        std::ranges::copy(features[largest], nuclei.features[cell].begin());
    }
    standardiseColumns(nuclei.features);
    nuclei.usualGap = usualGap(nuclei, job);
    return nuclei;
}

} // namespace juxta
