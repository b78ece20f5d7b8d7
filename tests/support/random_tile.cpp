#include "tests/support/random_tile.h"

#include "core/data/labels.h"

#include <algorithm>

namespace juxta::test {
namespace {

constexpr std::size_t typeCount = 5;
constexpr std::size_t neighbourCount = 6;
/// A tile is a square of patches, with a few transcripts in each and a cell in each block of them.
constexpr std::size_t patchesAcross = 54;
constexpr std::size_t patchesAcrossCell = 6;
constexpr std::size_t cellsAcross = patchesAcross / patchesAcrossCell;
constexpr double transcriptsPerPatch = 4.5;
constexpr double nucleusRadius = 1.7;

struct Place {
    double x;
    double y;
};

/// `places` are in order of their row of patches, so that the nearest are near in the list.
IndexRows nearestOf(const std::vector<Place>& places) {
    constexpr auto window = static_cast<std::size_t>(2 * patchesAcross * transcriptsPerPatch);
    IndexRows nearest;
    std::vector<std::pair<double, std::uint32_t>> others;
    for (std::size_t i = 0; i < places.size(); ++i) {
        others.clear();
        for (std::size_t j = i - std::min(i, window); j < std::min(places.size(), i + window);
             ++j) {
            const double dx = places[i].x - places[j].x;
            const double dy = places[i].y - places[j].y;
            others.emplace_back(i == j ? INFINITY : dx * dx + dy * dy, j);
        }
        std::ranges::partial_sort(others, others.begin() + neighbourCount);
        for (std::size_t rank = 0; rank < neighbourCount; ++rank) {
            nearest.values.push_back(others[rank].second);
        }
        nearest.endRow();
    }
    return nearest;
}

} // namespace

Matrix randomMatrix(std::size_t rows, std::size_t columns, Random& random) {
    Matrix matrix(rows, columns);
    std::ranges::generate(matrix.values, [&] { return 2 * random.uniform() - 1; });
    return matrix;
}

TranscriptGraph randomTile(std::uint64_t seed) {
    constexpr auto count =
        static_cast<std::size_t>(patchesAcross * patchesAcross * transcriptsPerPatch);
    Random random(seed);
    TranscriptGraph tile{.boundaryFeatures = randomMatrix(cellsAcross * cellsAcross, 4, random)};
    std::vector<Place> places(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto patch = static_cast<std::size_t>(i / transcriptsPerPatch);
        const std::size_t row = patch / patchesAcross;
        const std::size_t column = patch % patchesAcross;
        places[i] = {column + random.uniform(), row + random.uniform()};
        const auto fromCentre = [](double coordinate) {
            return std::fmod(coordinate, patchesAcrossCell) - patchesAcrossCell / 2.0;
        };
        const bool inNucleus =
            std::hypot(fromCentre(places[i].x), fromCentre(places[i].y)) < nucleusRadius;
        const auto cell = static_cast<std::int32_t>(row / patchesAcrossCell * cellsAcross +
                                                    column / patchesAcrossCell);
        const std::size_t marker =
            random.below(tileGenes / typeCount) * typeCount + cell % typeCount;
        tile.genes.push_back(random.chance(0.6) ? marker : random.below(tileGenes));
        tile.sendsTo.push_back(inNucleus ? cell : noLabel);
    }
    tile.receivesFrom = tile.sendsTo;
    tile.neighbours = nearestOf(places);
    return tile;
}

} // namespace juxta::test
