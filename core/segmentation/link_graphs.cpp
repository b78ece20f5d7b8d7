#include "core/segmentation/link_graphs.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/text.h"

#include <unordered_map>

namespace juxta {
namespace {

constexpr std::size_t cellsPerRun = 6;
constexpr std::size_t tilesPerGraph = 6;
constexpr std::size_t fewestTiles = 10;
constexpr double heldOutShare = 0.1; // For validation, and again for testing
constexpr std::size_t fewestSeeds = 50;

/// Numbers the members of a subset in the order in which they are added. A run of the curve is
/// numbered by arithmetic, which leaves the map only the halo.
class Subset {
public:
    Subset(std::uint32_t begin, std::uint32_t end)
        : begin_(begin), end_(end), members_(end - begin) {
        std::iota(members_.begin(), members_.end(), begin);
    }

    [[nodiscard]] std::int32_t find(std::uint32_t item) const {
        if (item >= begin_ && item < end_) {
            return static_cast<std::int32_t>(item - begin_);
        }
        const auto found = others_.find(item);
        return found == others_.end() ? noLabel : found->second;
    }
    void add(std::uint32_t item) {
        if (find(item) == noLabel) {
            others_.emplace(item, members_.size());
            members_.push_back(item);
        }
    }
    [[nodiscard]] const std::vector<std::uint32_t>& members() const { return members_; }

private:
    std::uint32_t begin_;
    std::uint32_t end_;
    std::vector<std::uint32_t> members_;
    std::unordered_map<std::uint32_t, std::int32_t> others_;
};

/// Appends the subgraph of `transcripts`, and adds their cells to `cells`.
void append(TranscriptGraph& graph, const Patch& patch, const std::vector<std::int32_t>& sendsTo,
            const Subset& transcripts, Subset& cells) {
    const auto local = [&](std::int32_t cell) {
        if (cell == noLabel) {
            return noLabel;
        }
        cells.add(cell);
        return cells.find(cell);
    };
    const auto offset = static_cast<std::uint32_t>(graph.genes.size());
    for (const std::uint32_t transcript : transcripts.members()) {
        graph.genes.push_back(patch.genes[transcript]);
        graph.sendsTo.push_back(local(sendsTo[transcript]));
        graph.receivesFrom.push_back(local(patch.nucleusWithin(transcript, 0)));
        for (const std::uint32_t neighbour : patch.neighbours[transcript]) {
            if (const std::int32_t found = transcripts.find(neighbour); found != noLabel) {
                graph.neighbours.values.push_back(offset + found);
            }
        }
        graph.neighbours.endRow();
    }
}

/// Fragments have no boundary, and get the average features, which are zero.
Matrix featuresOf(const Nuclei& nuclei, const Subset& cells) {
    Matrix features(cells.members().size(), nuclei.features.columns);
    for (std::size_t row = 0; row < features.rows; ++row) {
        if (cells.members()[row] < nuclei.size()) {
            std::ranges::copy(nuclei.features[cells.members()[row]], features[row].begin());
        }
    }
    return features;
}

/// Adds all that sends to the tile's transcripts and cells within `layers` steps.
void addHalo(const Patch& patch, const IndexRows& members, int layers, Subset& transcripts,
             Subset& cells) {
    std::size_t transcriptsDone = 0;
    std::size_t cellsDone = 0;
    for (int layer = 0; layer < layers; ++layer) {
        for (const std::size_t end = transcripts.members().size(); transcriptsDone < end;
             ++transcriptsDone) {
            const std::uint32_t transcript = transcripts.members()[transcriptsDone];
            std::ranges::for_each(patch.neighbours[transcript],
                                  [&](auto other) { transcripts.add(other); });
            if (const std::int32_t cell = patch.nucleusWithin(transcript, 0); cell != noLabel) {
                cells.add(cell);
            }
        }
        for (; cellsDone < cells.members().size(); ++cellsDone) {
            std::ranges::for_each(members[cells.members()[cellsDone]],
                                  [&](auto member) { transcripts.add(member); });
        }
    }
}

} // namespace

TileSplit splitTiles(const Patch& patch, const RunOptions& run, const Job& job) {
    job.report("Cutting tiles");
    const std::size_t seeds = patch.size() - std::ranges::count(patch.seeds, noLabel);
    if (seeds < fewestSeeds) {
        throw InputError("The nuclei and their rims hold " + counted(seeds, "transcript") +
                         ", too few to learn from. Check that both use "
                         "the same coordinates, or choose nucleus expansion.");
    }
    const std::size_t tileSize = std::min<std::size_t>(
        std::clamp<std::size_t>(cellsPerRun * patch.size() / patch.nuclei.size(), 500, 5000),
        patch.size() / fewestTiles);
    const std::size_t tileCount = patch.size() / tileSize;
    const auto boundary = [&](std::size_t tile) {
        return static_cast<std::uint32_t>(tile * patch.size() / tileCount);
    };
    std::vector<std::uint32_t> tiles;
    for (std::uint32_t tile = 0; tile < tileCount; ++tile) {
        if (std::any_of(patch.seeds.begin() + boundary(tile),
                        patch.seeds.begin() + boundary(tile + 1),
                        [](auto cell) { return cell != noLabel; })) {
            tiles.push_back(tile);
        }
    }
    tiles = Random(run.seed).pick(tiles, tiles.size());

    const auto graphsOf = [&](std::span<const std::uint32_t> chosen) {
        std::vector<TranscriptGraph> graphs(
            std::max(chosen.size() / tilesPerGraph, std::min<std::size_t>(chosen.size(), 1)));
        parallelFor(graphs.size(), 1, job, [&](std::size_t graph) {
            Subset cells(0, 0);
            for (std::size_t i = graph; i < chosen.size(); i += graphs.size()) {
                append(graphs[graph], patch, patch.seeds,
                       Subset(boundary(chosen[i]), boundary(chosen[i] + 1)), cells);
            }
            graphs[graph].boundaryFeatures = featuresOf(patch.nuclei, cells);
        });
        return graphs;
    };
    const std::size_t held = std::lround(heldOutShare * tiles.size());
    return {.training = graphsOf(std::span(tiles).subspan(2 * held)),
            .validation = graphsOf(std::span(tiles).first(held)),
            .test = graphsOf(std::span(tiles).subspan(held, held))};
}

double geneAuroc(const Segger& segger, std::vector<TranscriptGraph> graphs, const Job& job) {
    for (TranscriptGraph& graph : graphs) {
        graph.neighbours = {.offsets = std::vector<std::size_t>(graph.genes.size() + 1)};
    }
    return segger.evaluate(graphs, job).auroc;
}

LinkEmbeddings embedPatch(const Patch& patch, const Segger& segger,
                          const std::vector<std::int32_t>& members, std::size_t cellCount,
                          Embed embed, const Job& job, std::size_t tileSize) {
    const IndexRows byCell = groupByLabel(members, cellCount);
    std::vector<std::int32_t> homeTile(cellCount);
    for (std::size_t cell = 0; cell < homeTile.size(); ++cell) {
        homeTile[cell] =
            byCell[cell].empty() ? 0 : static_cast<std::int32_t>(byCell[cell].front() / tileSize);
    }
    const IndexRows cellsOfTile = groupByLabel(homeTile, patch.size() / tileSize + 1);

    LinkEmbeddings result{
        .transcripts = Matrix(embed == Embed::Cells ? 0 : patch.size(), Segger::embeddingWidth),
        .cells = Matrix(cellCount, Segger::embeddingWidth)};
    parallelRanges(patch.size(), tileSize, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        const auto ownCells = cellsOfTile[begin / tileSize];
        Subset transcripts(begin, end);
        Subset cells(0, 0);
        std::ranges::for_each(ownCells, [&](auto cell) { cells.add(cell); });
        addHalo(patch, byCell, segger.options().layers, transcripts, cells);
        TranscriptGraph graph;
        append(graph, patch, members, transcripts, cells);
        graph.boundaryFeatures = featuresOf(patch.nuclei, cells);

        const LinkEmbeddings tile =
            segger.embed(graph, embed == Embed::Cells ? 0 : end - begin, job);
        if (embed == Embed::CellsAndTranscripts) {
            std::ranges::copy(tile.transcripts.values, result.transcripts[begin].begin());
        }
        for (std::size_t row = 0; row < ownCells.size(); ++row) {
            std::ranges::copy(tile.cells[row], result.cells[ownCells[row]].begin());
        }
    });
    return result;
}

} // namespace juxta
