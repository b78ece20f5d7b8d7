#include "core/simulation/tissue_layout.h"

#include "core/base/parallel.h"
#include "core/spatial/point_index.h"
#include "core/spatial/polygon.h"

#include <numbers>

namespace juxta {
namespace {

using enum SimulatedType;

constexpr double turn = 2 * std::numbers::pi;
constexpr double areaPerCellUm2 = 125;
constexpr double structureSpacingUm = 88;
constexpr double tissueAspect = 1.3;
constexpr int outlineVertices = 24;
/// The share of its ellipse that a cell keeps from its neighbours, on average.
constexpr double keptShare = 0.75;
constexpr double touchingUm = 11;

struct Body {
    SimulatedType type{};
    Point centre;
    Point axis; ///< Of unit length
    double length = 0;
    double width = 0;

    /// 1 on the ellipse that the cell would fill alone.
    [[nodiscard]] double reach(Point point) const {
        return std::hypot(dot(point - centre, axis) / length, cross(axis, point - centre) / width);
    }
};

struct Structure {
    Point centre;
    double radius = 0; ///< Stroma stays outside
};

struct Plan {
    Random* random;
    std::vector<Body> bodies;
    std::vector<Structure> structures;

    void addCell(SimulatedType type, Point centre, double angle) {
        const TypeDescription& described = simulatedTypes()[static_cast<int>(type)];
        const double radius = described.radiusUm * std::exp(random->normal(0.08));
        const Point jitter{random->normal(0.6), random->normal(0.6)};
        bodies.push_back({.type = type,
                          .centre = centre + jitter,
                          .axis = direction(angle + random->normal(0.15)),
                          .length = radius * described.aspect,
                          .width = radius / described.aspect});
    }

    template <typename ChooseType>
    void addRing(Point centre, double radius, double spacing, double tilt,
                 const ChooseType& chooseType) {
        const int count = std::max(1, static_cast<int>(turn * radius / spacing));
        const double phase = random->uniform(0, turn);
        for (int i = 0; i < count; ++i) {
            const double angle = phase + turn * i / count;
            addCell(chooseType(),
                    centre + direction(angle) * (radius * (1 + 0.1 * std::sin(2 * angle + phase))),
                    angle + tilt);
        }
    }

    void addStructure(Point centre) {
        const double kind = random->uniform();
        double radius = 0;
        if (kind < 0.62) {
            radius = random->uniform(18, 29);
            addRing(centre, radius, 8, 0,
                    [&] { return random->chance(0.22) ? Goblet : Epithelial; });
            radius += 12;
        } else if (kind < 0.85) {
            radius = random->uniform(8, 13);
            addRing(centre, radius, 11, turn / 4, [] { return Endothelial; });
            addRing(centre, radius + 6.5, 15, turn / 4, [] { return Pericyte; });
            radius += 12;
        } else {
            for (int ring = 0; ring < 6; ++ring) {
                addRing(centre, 7.6 * ring, 8, 0,
                        [&] { return random->chance(ring < 4 ? 0.88 : 0.2) ? BCell : TCell; });
            }
            radius = 45;
        }
        structures.push_back({.centre = centre, .radius = radius});
    }

    void addStroma(Point site, const PointIndex& index) {
        std::array<Neighbour, 3> buffer;
        const auto nearest = index.nearest(site, buffer);
        const bool inside = std::ranges::any_of(nearest, [&](const Neighbour& found) {
            return std::sqrt(found.squaredDistance) < structures[found.index].radius;
        });
        if (inside || random->chance(0.08)) {
            return;
        }
        const Point away = site - structures[nearest.front().index].centre;
        const double kind = random->uniform();
        const auto immune = kind < 0.8 ? Macrophage : TCell;
        addCell(kind < 0.62 ? Fibroblast : immune, site, std::atan2(away.y, away.x) + turn / 4);
    }

    /// Calls `visit` on a jittered hexagonal grid that covers a disc.
    template <typename Visit>
    void overGrid(double radius, double spacing, double jitter, const Visit& visit) {
        const int steps = static_cast<int>(radius / spacing * 1.2) + 1;
        for (int row = -steps; row <= steps; ++row) {
            for (int column = -steps; column <= steps; ++column) {
                const Point offset{random->uniform(-jitter, jitter),
                                   random->uniform(-jitter, jitter)};
                visit((Point{column + 0.5 * (row & 1), row * std::numbers::sqrt3 / 2} + offset) *
                      spacing);
            }
        }
    }
};

/// Each ray ends where the cell's ellipse does, or where another cell has the better claim.
std::vector<Point> traceBody(const Body& body, const std::vector<Body>& rivals) {
    std::vector<Point> outline;
    for (int vertex = 0; vertex < outlineVertices; ++vertex) {
        const Point ray = direction(turn * vertex / outlineVertices);
        double inside = 0.5;
        double outside = 1 / body.reach(body.centre + ray);
        for (int halving = 0; halving < 7; ++halving) {
            const double middle = (inside + outside) / 2;
            const Point point = body.centre + ray * middle;
            const double own = body.reach(point);
            (std::ranges::all_of(rivals,
                                 [&](const Body& rival) { return own + 0.04 < rival.reach(point); })
                 ? inside
                 : outside) = middle;
        }
        outline.push_back(body.centre + ray * inside);
    }
    return outline;
}

std::vector<Point> traceNucleus(const Body& body, const std::vector<Point>& outline) {
    const double radius = simulatedTypes()[static_cast<int>(body.type)].nucleusRadiusUm;
    const double stretch = std::pow(body.length / body.width, 0.25);
    Body nucleus = body;
    nucleus.length = radius * stretch;
    nucleus.width = radius / stretch;
    std::vector<Point> ring;
    for (std::size_t vertex = 0; vertex < outline.size(); vertex += 2) {
        ring.push_back(body.centre + (outline[vertex] - body.centre) *
                                         std::min(0.85, 1 / nucleus.reach(outline[vertex])));
    }
    return ring;
}

} // namespace

std::vector<SimulatedCell> layOutTissue(std::size_t count, CellShapes shapes, Random& random,
                                        const Job& job) {
    // A piece half as large again is laid out, and then trimmed to an uneven oval.
    const double radius =
        std::sqrt(1.5 * count * areaPerCellUm2 * tissueAspect / std::numbers::pi) +
        structureSpacingUm;
    Plan plan{.random = &random};
    plan.overGrid(radius, structureSpacingUm, 0.09, [&](Point site) { plan.addStructure(site); });
    std::vector<Point> centres;
    std::ranges::transform(plan.structures, std::back_inserter(centres), &Structure::centre);
    const PointIndex structures(centres);
    plan.overGrid(radius, 10.5, 0.15, [&](Point site) {
        job.throwIfCancelled();
        plan.addStroma(site, structures);
    });

    const double phase = random.uniform(0, turn);
    const auto remoteness = [&](const Body& body) {
        const double angle = std::atan2(body.centre.y, body.centre.x);
        return std::hypot(body.centre.x, body.centre.y * tissueAspect) *
               (1 + 0.06 * std::sin(3 * angle + phase) + 0.03 * std::sin(5 * angle));
    };
    std::vector<Body>& bodies = plan.bodies;
    std::ranges::nth_element(bodies, bodies.begin() + static_cast<std::ptrdiff_t>(count), {},
                             remoteness);
    bodies.resize(count);
    bodies = random.pick(bodies, count); // So that row order says nothing of position

    Box bounds;
    std::ranges::for_each(bodies, [&](const Body& body) { bounds.include(body.centre); });
    centres.clear();
    std::vector<SimulatedCell> cells;
    cells.reserve(count);
    for (Body& body : bodies) {
        body.centre = body.centre - bounds.grown(20).low;
        centres.push_back(body.centre);
        cells.push_back({.type = body.type,
                         .centre = body.centre,
                         .area = keptShare * std::numbers::pi * body.length * body.width});
    }
    const PointIndex index(centres);
    parallelFor(count, 1024, job, [&](std::size_t cell) {
        for (const std::uint32_t other : index.within(centres[cell], touchingUm)) {
            if (other != cell) {
                cells[cell].touchedTypes.set(static_cast<int>(bodies[other].type));
            }
        }
    });
    if (shapes == CellShapes::Omitted) {
        return cells;
    }
    parallelFor(count, 64, job, [&](std::size_t cell) {
        std::array<Neighbour, 9> buffer;
        std::vector<Body> rivals;
        for (const Neighbour& found : index.nearest(centres[cell], buffer).subspan(1)) {
            rivals.push_back(bodies[found.index]);
        }
        cells[cell].outline = traceBody(bodies[cell], rivals);
        cells[cell].area = momentsOf(cells[cell].outline).area;
        cells[cell].nucleus = traceNucleus(bodies[cell], cells[cell].outline);
    });
    return cells;
}

} // namespace juxta
