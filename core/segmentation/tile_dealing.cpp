#include "core/segmentation/tile_dealing.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/data/team.h"

#include <atomic>
#include <thread>
#include <utility>

namespace juxta {
namespace {

using Row = TileScores::Row;

Transcripts partOf(const Transcripts& all, std::span<const std::uint32_t> rows) {
    return {.x = take(all.x, rows),
            .y = take(all.y, rows),
            .genes = {.codes = take(all.genes.codes, rows)}};
}

void forEachTile(std::size_t count, const Job& job, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> done = 0;
    job.report("Assigning transcripts");
    parallelFor(count, 1, job, [&, reporter = std::this_thread::get_id()](std::size_t tile) {
        work(tile);
        ++done;
        if (std::this_thread::get_id() == reporter) {
            job.report("Assigning transcripts", done, count);
        }
    });
}

/// The rank of each tile: the largest goes first, to whichever has least to do.
std::vector<std::int32_t> deal(const Tiling& tiling) {
    std::vector<std::size_t> work(tiling.size());
    for (std::size_t tile = 0; tile < tiling.size(); ++tile) {
        work[tile] = tiling.transcripts[tile].size() +
                     (team::leads() ? transcriptsAsCostlyAsACell * tiling.nuclei[tile].size() : 0);
    }
    team::combine(work);
    std::vector<std::size_t> loads(team::size());
    std::vector<std::int32_t> ranks(tiling.size());
    for (const std::uint32_t tile : descendingOrder(work)) {
        const auto least = std::ranges::min_element(loads);
        *least += work[tile];
        ranks[tile] = static_cast<std::int32_t>(least - loads.begin());
    }
    return ranks;
}

/// A tile at the rank that scores it.
struct Borrowed {
    Transcripts part;
    std::vector<std::size_t> starts; ///< Of each lender's transcripts
    TileScores scores;

    Borrowed(std::size_t borrower, const Transcripts& own) {
        Ragged<float> x = team::collectAt<float>(borrower, own.x);
        starts = std::move(x.offsets);
        part.x = std::move(x.values);
        part.y = team::collectAt<float>(borrower, own.y).values;
        part.genes.codes = team::collectAt<std::int32_t>(borrower, own.genes.codes).values;
    }

    TileScores giveBack() && {
        const auto forLenders = Ragged<Row>::gather(team::size(), [&](const auto& add) {
            for (Row row : scores.rows) {
                const auto start = std::ranges::upper_bound(starts, row.transcript) - 1;
                row.transcript -= *start;
                add(start - starts.begin(), row);
            }
        });
        const TileScores spent = std::move(scores);
        return {.rows = team::exchange(forLenders).values,
                .fragments = team::joined(spent.fragments)};
    }
};

} // namespace

void scoreTiles(const Transcripts& transcripts, const Tiling& tiling, const TileScorer& scorer,
                const Job& job, const TileReceiver& receive) {
    const auto ownPart = [&](std::size_t tile) {
        return partOf(transcripts, tiling.transcripts[tile]);
    };
    if (team::isAlone()) {
        forEachTile(tiling.size(), job, [&](std::size_t tile) {
            receive(tile, scorer.scoresOf(tiling, tile, ownPart(tile), job));
        });
        return;
    }
    const std::vector<std::int32_t> ranks = deal(tiling);
    std::vector<Borrowed> tiles;
    tiles.reserve(tiling.size());
    for (std::size_t tile = 0; tile < tiling.size(); ++tile) {
        tiles.emplace_back(ranks[tile], ownPart(tile));
    }
    const IndexRows tilesOfRank = groupByLabel(ranks, team::size());
    const auto dealt = tilesOfRank[team::rank()];
    forEachTile(dealt.size(), job, [&](std::size_t next) {
        Borrowed& tile = tiles[dealt[next]];
        tile.scores = scorer.scoresOf(tiling, dealt[next], std::exchange(tile.part, {}), job);
    });
    for (std::size_t tile = 0; tile < tiling.size(); ++tile) {
        receive(tile, std::move(tiles[tile]).giveBack());
    }
}

} // namespace juxta
