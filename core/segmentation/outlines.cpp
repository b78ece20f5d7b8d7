#include "core/segmentation/outlines.h"

#include "core/base/parallel.h"

#include <numbers>

namespace juxta {
namespace {

constexpr std::size_t rays = 24;
constexpr double rayAngle = 2 * std::numbers::pi / rays;
constexpr double marginUm = 0.25;

/// Leaves out molecules that strayed among those of other cells.
std::vector<Point> corePoints(const Slide& slide, const Assignment& assignment,
                              std::span<const std::uint32_t> members) {
    std::vector<Point> points;
    for (const std::uint32_t transcript : members) {
        const auto neighbours = slide.neighbours[transcript];
        const std::size_t own = std::ranges::count_if(neighbours, [&](auto other) {
            return assignment.cells[other] == assignment.cells[transcript] &&
                   std::ranges::count(slide.neighbours[other], transcript) > 0;
        });
        if (2 * own >= neighbours.size() && own > 0) {
            points.push_back(slide.positions[transcript]);
        }
    }
    return points.empty() ? take(slide.positions, members) : points;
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

Ragged<Point> traceOutlines(const Slide& slide, const Assignment& assignment, const Job& job) {
    job.report("Tracing outlines");
    const IndexRows members = groupByLabel(assignment.cells, assignment.cellCount);
    std::vector<std::vector<Point>> rings(assignment.cellCount);
    parallelFor(rings.size(), 64, job, [&](std::size_t cell) {
        if (members[cell].empty()) {
            return;
        }
        std::vector<Point> points = corePoints(slide, assignment, members[cell]);
        for (const std::uint32_t ring : cell < slide.nuclei.size()
                                            ? slide.nuclei.ringsOfCell[cell]
                                            : std::span<const std::uint32_t>()) {
            std::ranges::copy(slide.nuclei.rings[ring], std::back_inserter(points));
        }
        rings[cell] = starAround(points);
    });
    return Ragged<Point>::from(rings);
}

} // namespace juxta
