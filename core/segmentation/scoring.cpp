#include "core/segmentation/scoring.h"

#include "core/base/parallel.h"
#include "core/segmentation/tile_dealing.h"
#include "core/segmentation/tissue_model.h"
#include "core/spatial/point_index.h"
#include "core/spatial/rings.h"

#include <set>

namespace juxta {
namespace {

/// Counts the squares of a fine grid over the slide, row by row, up to the fragment's origin.
std::vector<std::uint64_t> numbersOf(const std::vector<Fragment>& fragments, const Nuclei& nuclei) {
    constexpr double squareUm = 2;
    const Box slide = boundsOf(nuclei.centres()).grown(3 * nuclei.usualSpacing);
    std::set<std::uint64_t> used;
    std::vector<std::uint64_t> numbers;
    for (const Fragment& fragment : fragments) {
        const Point square = (fragment.origin - slide.low) * (1 / squareUm);
        auto number = static_cast<std::uint64_t>(std::clamp(
            std::floor(square.y) * std::ceil(slide.size().x / squareUm) + square.x, 1.0, 1e18));
        while (!used.insert(number).second) {
            ++number;
        }
        numbers.push_back(number);
    }
    return numbers;
}

/// A fragment near a seam is found by the tiles on both sides. Returns each tile's fragments by
/// their place in `joined`, where those that their own tile found take precedence.
std::vector<std::vector<std::int32_t>>
joinFragments(const std::vector<std::vector<Fragment>>& ofTiles, const Tiling& tiling,
              double sameWithin, std::vector<Fragment>& joined) {
    std::vector<std::vector<std::int32_t>> numbers(ofTiles.size());
    std::vector<Point> centres;
    std::vector<std::pair<std::size_t, std::size_t>> sources;
    for (std::size_t tile = 0; tile < ofTiles.size(); ++tile) {
        numbers[tile].assign(ofTiles[tile].size(), noLabel);
        for (std::size_t i = 0; i < ofTiles[tile].size(); ++i) {
            centres.push_back(ofTiles[tile][i].centre);
            sources.emplace_back(tile, i);
        }
    }
    const PointIndex index(centres);
    for (const bool owned : {true, false}) {
        for (const auto& [tile, i] : sources) {
            const Fragment& fragment = ofTiles[tile][i];
            if (numbers[tile][i] != noLabel || tiling.owns(tile, fragment.centre) != owned) {
                continue;
            }
            for (const std::uint32_t twin : index.within(fragment.centre, sameWithin)) {
                const auto [itsTile, j] = sources[twin];
                if (numbers[itsTile][j] == noLabel && (itsTile != tile || j == i)) {
                    numbers[itsTile][j] = static_cast<std::int32_t>(joined.size());
                }
            }
            joined.push_back(fragment);
        }
    }
    return numbers;
}

} // namespace

Scoring scoreTranscripts(const Transcripts& transcripts, Nuclei nuclei, const SlideModel& model,
                         const SegmentationOptions& options,
                         const std::filesystem::path& resumeFolder, const Job& job) {
    Scoring scoring{.nuclei = std::move(nuclei)};
    if (model.tissue) {
        scoring.nuclei.usualRadius = model.tissue->nucleusRadius;
        scoring.nuclei.usualSpacing = model.tissue->spacing;
    }
    const Tiling tiling = tileSlide(transcripts, scoring.nuclei, options, job);
    const TileScorer scorer(scoring.nuclei, model, options, resumeFolder);
    scoring.candidates.resize(transcripts.size());
    scoring.nearestNucleus.resize(transcripts.size(), noLabel);
    scoring.inNucleus.resize(transcripts.size());

    std::vector<std::vector<Fragment>> fragments(tiling.size());
    scoreTiles(transcripts, tiling, scorer, job, [&](std::size_t tile, TileScores scores) {
        for (const TileScores::Row& row : scores.rows) {
            const std::uint32_t transcript = tiling.transcripts[tile][row.transcript];
            scoring.candidates[transcript] = row.candidates;
            scoring.nearestNucleus[transcript] = row.nearestNucleus;
            scoring.inNucleus[transcript] = row.inNucleus;
        }
        fragments[tile] = std::move(scores.fragments);
    });

    std::vector<Fragment> joined;
    const auto numbers =
        joinFragments(fragments, tiling, 0.3 * scoring.nuclei.usualSpacing, joined);
    const auto first = static_cast<std::int32_t>(scoring.nuclei.size());
    parallelFor(tiling.size(), 1, job, [&](std::size_t tile) {
        for (const std::uint32_t row : tiling.transcripts[tile]) {
            if (tiling.owns(tile, transcripts.position(row))) {
                scoring.candidates[row].renumber([&](std::int32_t cell) {
                    return cell < first ? cell : first + numbers[tile][cell - first];
                });
            }
        }
    });
    scoring.fragmentNumbers = numbersOf(joined, scoring.nuclei);
    return scoring;
}

} // namespace juxta
