#include "core/segmentation/outlines.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"

#include <numbers>

namespace juxta {
namespace {

constexpr std::size_t rays = 24;
constexpr double rayAngle = 2 * std::numbers::pi / rays;
constexpr double marginUm = 0.25;

/// Leaves out molecules that strayed.
std::vector<Point> corePoints(const Transcripts& transcripts,
                              std::span<const std::uint32_t> members) {
    const Point centre{median(take(transcripts.x, members)), median(take(transcripts.y, members))};
    std::vector<Point> points;
    std::vector<double> distances;
    for (const std::uint32_t transcript : members) {
        points.push_back(transcripts.position(transcript));
        distances.push_back(distance(points.back(), centre));
    }
    const double reach = quantile(distances, 0.9);
    std::erase_if(points, [&](Point point) { return distance(point, centre) > reach; });
    return points;
}

std::vector<Point> starAround(const std::vector<Point>& points) {
    const Point centre = std::reduce(points.begin(), points.end()) * (1.0 / points.size());
    // Each point counts for its nearest ray and those on either side, which bridges empty sectors.
    std::array<double, rays> lengths{};
    for (const Point point : points) {
        const Point offset = point - centre;
        const auto ray =
            static_cast<std::size_t>(std::lround(std::atan2(offset.y, offset.x) / rayAngle + rays));
        const double length = distance(point, centre);
        for (const std::size_t near : {ray - 1, ray, ray + 1}) {
            lengths[near % rays] =
                std::max(lengths[near % rays], near == ray ? length : 0.85 * length);
        }
    }
    std::vector<Point> ring;
    for (std::size_t ray = 0; ray < rays; ++ray) {
        const double smooth =
            (lengths[(ray + rays - 1) % rays] + lengths[ray] + lengths[(ray + 1) % rays]) / 3;
        ring.push_back(centre + direction(ray * rayAngle) * (smooth + marginUm));
    }
    return ring;
}

} // namespace

Ragged<Point> traceOutlines(const Transcripts& transcripts, std::span<const std::int32_t> cells,
                            std::size_t cellCount, const Nuclei& nuclei, const Job& job) {
    const IndexRows members = groupByLabel(cells, cellCount);
    std::vector<std::vector<Point>> rings(cellCount);
    parallelFor(rings.size(), 64, job, [&](std::size_t cell) {
        if (members[cell].empty()) {
            return;
        }
        std::vector<Point> points = corePoints(transcripts, members[cell]);
        for (const std::uint32_t ring :
             cell < nuclei.size() ? nuclei.ringsOfCell[cell] : std::span<const std::uint32_t>()) {
            std::ranges::copy(nuclei.rings[ring], std::back_inserter(points));
        }
        rings[cell] = starAround(points);
    });
    return Ragged<Point>::from(rings);
}

} // namespace juxta
