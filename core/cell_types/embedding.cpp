// The attraction and repulsion of UMAP (McInnes, Healy and Melville 2018), with a Cauchy kernel.
// In an epoch each cell moves only itself, against where the others were before it, so the result
// does not depend on the number of threads.
#include "core/cell_types/embedding.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

namespace juxta {
namespace {

constexpr double startDeviation = 4;
constexpr double steepness = 1;
constexpr double longestStep = 4;
constexpr int pullsPerEpoch = 5;
constexpr int pushesPerPull = 2;
constexpr double usualRepulsion = 3;
/// Of the epochs: with weak repulsion at first, each cluster gathers in one piece.
constexpr double gatheringShare = 0.15;
constexpr double gatheringRepulsion = 0.1;

/// Places are read at random, so it pays to keep them small.
struct Place {
    float x = 0;
    float y = 0;
};

struct Epoch {
    std::uint64_t seed = 0;
    float rate = 0;
    float repulsion = 0;
};

/// Both ways, and the nearer half of a cell's neighbours twice, so that those pull harder.
IndexRows linksOf(const IndexRows& neighbours) {
    return IndexRows::gather(neighbours.size(), [&](const auto& add) {
        for (std::uint32_t cell = 0; cell < neighbours.size(); ++cell) {
            const auto all = neighbours[cell];
            for (const auto some : {all, all.first(all.size() / 2)}) {
                for (const std::uint32_t other : some) {
                    add(cell, other);
                    add(other, cell);
                }
            }
        }
    });
}

std::vector<Place> startingPlaces(const Matrix& components, std::uint64_t seed) {
    const auto at = [&](std::size_t row, std::size_t axis) {
        return axis < components.columns ? components[row][axis] : 0.0;
    };
    double squares = 0;
    for (std::size_t row = 0; row < components.rows; ++row) {
        squares += at(row, 0) * at(row, 0);
    }
    const double scale = squares > 0 ? startDeviation * std::sqrt(components.rows / squares) : 0;
    Random random(seed);
    std::vector<Place> places(components.rows);
    for (std::size_t row = 0; row < places.size(); ++row) {
        places[row] = {.x = static_cast<float>(scale * at(row, 0) + random.normal(0.01)),
                       .y = static_cast<float>(scale * at(row, 1) + random.normal(0.01))};
    }
    return places;
}

Place moved(std::size_t row, std::span<const Place> places, std::span<const std::uint32_t> links,
            const Epoch& epoch) {
    Place place = places[row];
    std::uint64_t key = row * pullsPerEpoch * (pushesPerPull + 1);
    const auto below = [&](std::size_t limit) {
        return static_cast<std::size_t>(hashToUnit(epoch.seed, key++) * limit);
    };
    const auto moveFrom = [&](std::size_t other, const auto& forceAt) {
        const float x = place.x - places[other].x;
        const float y = place.y - places[other].y;
        const float force = other == row ? 0 : forceAt(x * x + y * y);
        place.x += epoch.rate * std::clamp<float>(force * x, -longestStep, longestStep);
        place.y += epoch.rate * std::clamp<float>(force * y, -longestStep, longestStep);
    };
    constexpr auto a = static_cast<float>(steepness);
    for (int pull = 0; pull < pullsPerEpoch; ++pull) {
        moveFrom(links.empty() ? row : links[below(links.size())],
                 [](float squared) { return -2 * a / (1 + a * squared); });
        for (int push = 0; push < pushesPerPull; ++push) {
            moveFrom(below(places.size()), [&](float squared) {
                return 2 * epoch.repulsion / ((0.001F + squared) * (1 + a * squared));
            });
        }
    }
    return place;
}

} // namespace

std::vector<Point> embedCells(const ExpressionSpace& space, const RunOptions& run, const Job& job) {
    const std::size_t epochs = space.cells.size() <= 10'000 ? 500 : 200;
    const IndexRows links = linksOf(space.neighbours);
    std::vector<Place> places = startingPlaces(space.components, run.seed);
    std::vector<Place> next(places.size());
    for (std::size_t done = 0; done < epochs; ++done) {
        job.report("Laying out the cells by expression", done, epochs);
        const double progress = static_cast<double>(done) / epochs;
        const Epoch epoch{.seed = run.seed * epochs + done,
                          .rate = static_cast<float>(1 - progress),
                          .repulsion = static_cast<float>(
                              progress < gatheringShare ? gatheringRepulsion : usualRepulsion)};
        parallelFor(places.size(), 2048, job,
                    [&](std::size_t row) { next[row] = moved(row, places, links[row], epoch); });
        places.swap(next);
    }
    std::vector<Point> points(places.size());
    std::ranges::transform(places, points.begin(),
                           [](Place place) { return Point{place.x, place.y}; });
    return points;
}

} // namespace juxta
