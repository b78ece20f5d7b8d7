#include "core/segmentation/tile_scores.h"

#include "core/data/digest.h"
#include "core/io/output_file.h"
#include "core/segmentation/model_file.h"
#include "core/segmentation/tissue_model.h"

#include <format>
#include <fstream>

namespace juxta {
namespace {

/// To be raised whenever the same tile, model and options would score differently.
constexpr std::size_t methodVersion = 1;

/// The counts of rows and of fragments, and the digest of both.
using Header = std::array<std::size_t, 3>;

std::optional<TileScores> readTile(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    const auto read = [&](auto& values) {
        const auto bytes = std::as_writable_bytes(std::span(values));
        return stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)).good();
    };
    Header header{};
    if (!read(header) || std::max(header[0], header[1]) > std::filesystem::file_size(file)) {
        return {};
    }
    TileScores scores{.rows = std::vector<TileScores::Row>(header[0]),
                      .fragments = std::vector<Fragment>(header[1])};
    if (!read(scores.rows) || !read(scores.fragments) ||
        digestOf(scores.rows, scores.fragments) != header[2]) {
        return {};
    }
    return scores;
}

void writeTile(const std::filesystem::path& file, const TileScores& scores) {
    const Header header{scores.rows.size(), scores.fragments.size(),
                        digestOf(scores.rows, scores.fragments)};
    writeTextFile(file, std::format("{}{}{}", bytesOf(header), bytesOf(scores.rows),
                                    bytesOf(scores.fragments)));
}

} // namespace

TileScorer::TileScorer(const Nuclei& nuclei, const SlideModel& model,
                       const SegmentationOptions& options, std::filesystem::path folder)
    : nuclei_(&nuclei), model_(&model), options_(&options), folder_(std::move(folder)) {
    if (!model.segger) {
        folder_.clear(); // Expansion is as quick as reading it back
        return;
    }
    SegmentationOptions copy = options;
    const TissueModel& tissue = *model.tissue;
    runDigest_ =
        digestOf(std::array{methodVersion, nuclei.size(), digestOfSettings(settingsOf(copy))},
                 encodeModel(model), tissue.geneShares, tissue.shapes.weights,
                 std::array{tissue.density, tissue.reliance.link, tissue.reliance.density},
                 nuclei.rings.values);
}

TileScores TileScorer::score(const Tiling& tiling, std::size_t tile, const Transcripts& part,
                             const Job& job) const {
    const Area area = tiling.area(tile);
    Patch patch = makePatch(part, *nuclei_, area, job);
    if (model_->segger) {
        linkNeighbours(patch, job);
    }
    const PatchScores scored = scorePatch(patch, *model_, *options_, job);

    // Only the fragments that hold a transcript of this tile get a number.
    TileScores scores;
    std::vector<std::int32_t> numbers(area.nuclei.begin(), area.nuclei.end());
    numbers.resize(numbers.size() + scored.fragments.size(), noLabel);
    const auto numberOf = [&](std::int32_t cell) {
        if (numbers[cell] == noLabel) {
            numbers[cell] = static_cast<std::int32_t>(nuclei_->size() + scores.fragments.size());
            scores.fragments.push_back(scored.fragments[cell - area.nuclei.size()]);
        }
        return numbers[cell];
    };
    for (std::size_t i = 0; i < patch.size(); ++i) {
        if (tiling.owns(tile, patch.positions[i])) {
            const std::int32_t nucleus = patch.nucleusWithin(i, options_->expansionUm);
            scores.rows.push_back(
                {.transcript = patch.rows[i],
                 .candidates = scored.candidates[i],
                 .nearestNucleus = nucleus == noLabel ? noLabel : numberOf(nucleus),
                 .inNucleus = static_cast<std::uint8_t>(patch.nucleusDistance[i] <= 0)});
            scores.rows.back().candidates.renumber(numberOf);
        }
    }
    return scores;
}

TileScores TileScorer::scoresOf(const Tiling& tiling, std::size_t tile, const Transcripts& part,
                                const Job& job) const {
    if (part.x.empty()) {
        return {};
    }
    if (folder_.empty()) {
        return score(tiling, tile, part, job);
    }
    const Area area = tiling.area(tile);
    const std::filesystem::path file =
        folder_ /
        std::format("{:016x}.tile", digestOf(std::array{runDigest_, tiling.keys[tile]}, area.boxes,
                                             area.nuclei, part.x, part.y, part.genes.codes));
    if (std::optional<TileScores> kept = readTile(file)) {
        return std::move(*kept);
    }
    TileScores scores = score(tiling, tile, part, job);
    writeTile(file, scores);
    return scores;
}

} // namespace juxta
