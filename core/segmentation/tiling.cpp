#include "core/segmentation/tiling.h"

#include "core/base/random.h"
#include "core/data/team.h"
#include "core/spatial/rings.h"

#include <set>

namespace juxta {
namespace {

constexpr double haloInSpacings = 3.5;
constexpr double sampledSquares = 24;

/// The width of a square of tissue that holds about this many transcripts or, if sooner, cells.
double widthHolding(double count, double mostCells, const Transcripts& transcripts,
                    const Nuclei& nuclei) {
    const double cells = count * nuclei.size() / team::combined(transcripts.size());
    return nuclei.usualSpacing * std::sqrt(std::clamp(cells, 25.0, mostCells));
}

/// The squares that come within `reach` of a nucleus.
std::vector<std::uint64_t> squaresNear(const Nuclei& nuclei, const Grid& grid, double reach) {
    std::set<std::uint64_t> keys;
    for (const Point centre : nuclei.spots.centres) {
        grid.forEachIn(Box{centre, centre}.grown(reach), [&](auto key) { keys.insert(key); });
    }
    return {keys.begin(), keys.end()};
}

template <typename PositionOf>
IndexRows membersOf(const Tiling& tiling, double halo, std::size_t count,
                    const PositionOf& positionOf, const Job& job) {
    std::unordered_map<std::uint64_t, std::size_t> tileOf;
    for (std::size_t tile = 0; tile < tiling.size(); ++tile) {
        tileOf[tiling.keys[tile]] = tile;
    }
    return IndexRows::gather(tiling.size(), [&](const auto& add) {
        for (std::uint32_t item = 0; item < count; ++item) {
            job.throwIfCancelled();
            const Point position = positionOf(item);
            tiling.grid.forEachIn(Box{position, position}.grown(halo), [&](std::uint64_t key) {
                if (const auto found = tileOf.find(key); found != tileOf.end()) {
                    add(found->second, item);
                }
            });
        }
    });
}

/// Without strays far from every nucleus, which could stretch the grid beyond its keys.
Box slideBounds(const Transcripts& transcripts, const Nuclei& nuclei) {
    constexpr double farUm = 200;
    const Box near = boundsOf(nuclei.spots.centres).grown(farUm);
    Box bounds;
    for (std::size_t row = 0; row < transcripts.size(); ++row) {
        if (near.contains(transcripts.position(row))) {
            bounds.include(transcripts.position(row));
        }
    }
    bounds = team::boundsOf(bounds);
    return bounds.empty() ? near : bounds;
}

/// Nuclei come from a little farther, since their cells reach in.
void fill(Tiling& tiling, double halo, const Box& slide, const Transcripts& transcripts,
          const Nuclei& nuclei, const Job& job) {
    for (const std::uint64_t key : tiling.keys) {
        const Box box = tiling.grid.boxOf(key).grown(halo);
        tiling.boxes.push_back(
            {.low = {std::max(box.low.x, slide.low.x), std::max(box.low.y, slide.low.y)},
             .high = {std::min(box.high.x, slide.high.x), std::min(box.high.y, slide.high.y)}});
    }
    tiling.transcripts = membersOf(
        tiling, halo, transcripts.size(), [&](auto row) { return transcripts.position(row); }, job);
    const Nuclei::Spots& spots = nuclei.spots;
    const IndexRows near = membersOf(
        tiling, halo + nuclei.usualSpacing, spots.cells.size(),
        [&](auto spot) { return spots.centres[spot]; }, job);
    for (std::size_t tile = 0; tile < near.size(); ++tile) {
        std::ranges::unique_copy(take(spots.cells, near[tile]),
                                 std::back_inserter(tiling.nuclei.values));
        tiling.nuclei.endRow();
    }
}

} // namespace

Tiling tileSlide(const Transcripts& transcripts, const Nuclei& nuclei,
                 const SegmentationOptions& options, const Job& job) {
    job.report("Cutting tiles");
    const Box slide = slideBounds(transcripts, nuclei);
    const double halo = std::max(haloInSpacings * nuclei.usualSpacing,
                                 options.expansionUm + 2 * nuclei.usualSpacing);
    // Equal tiles, and at least two along the longer side unless halos would outweigh them.
    const double side = std::max(slide.size().x, slide.size().y) + 2;
    const double wanted =
        std::min(widthHolding(transcriptsPerTile, cellsPerTile, transcripts, nuclei), side / 2);
    const double width = options.tileUm > 0 ? options.tileUm : side / std::ceil(side / wanted);
    const double shift = options.tileShiftUm - 1;
    Tiling tiling{.grid = {.width = std::max(width, (options.tileUm > 0 ? 1 : 6) * halo),
                           .origin = slide.low + Point{shift, shift}}};
    tiling.keys = squaresNear(nuclei, tiling.grid, halo);
    std::erase_if(tiling.keys, [&](auto key) { return !slide.overlaps(tiling.grid.boxOf(key)); });
    fill(tiling, halo, slide, transcripts, nuclei, job);
    return tiling;
}

Patch sampleSlide(const Transcripts& transcripts, const Nuclei& nuclei, const RunOptions& run,
                  const Job& job) {
    job.report("Sampling the slide");
    const Box slide = slideBounds(transcripts, nuclei);
    Tiling tiling{
        .grid = {.width = widthHolding(sampledTranscripts / sampledSquares,
                                       sampledCells / sampledSquares, transcripts, nuclei),
                 .origin = slide.low}};
    const std::vector<std::uint64_t> keys = squaresNear(nuclei, tiling.grid, nuclei.usualSpacing);
    tiling.keys = Random(run.seed).pick(keys, keys.size());
    fill(tiling, 0, slide, transcripts, nuclei, job);

    Area area;
    Transcripts sample;
    std::set<std::uint32_t> cells;
    for (std::size_t tile = 0; tile < tiling.size() && sample.x.size() < sampledTranscripts &&
                               cells.size() < sampledCells;
         ++tile) {
        const std::size_t before = sample.x.size();
        const auto add = [&](const auto& from, auto& to) {
            std::ranges::copy(team::joined(take(from, tiling.transcripts[tile])),
                              std::back_inserter(to));
        };
        add(transcripts.x, sample.x);
        add(transcripts.y, sample.y);
        add(transcripts.genes.codes, sample.genes.codes);
        if (sample.x.size() > before) {
            area.boxes.push_back(tiling.boxes[tile]);
            cells.insert(tiling.nuclei[tile].begin(), tiling.nuclei[tile].end());
        }
    }
    const std::vector<std::uint32_t> cellList(cells.begin(), cells.end());
    area.nuclei = cellList;
    return makePatch(sample, nuclei, area, job);
}

} // namespace juxta
