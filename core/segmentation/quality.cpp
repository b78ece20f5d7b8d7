#include "core/segmentation/quality.h"

#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/data/team.h"
#include "core/segmentation/outlines.h"

#include <bit>
#include <set>

namespace juxta {
namespace {

constexpr std::size_t genesConsidered = 200;
constexpr std::size_t mostPairs = 100;
constexpr double fewestExpectedCells = 5;
constexpr double largestShareOfExpected = 0.5;
constexpr std::size_t nucleiInSample = 3000;
constexpr double squareWidthInRadii = 56;
constexpr double squareMarginInRadii = 7; // A cell nearer to the edge of a square may be cut off

/// For some genes, a bit for each cell that holds them.
class Presence {
public:
    Presence(const Labels& genes, std::span<const std::int32_t> cells, std::size_t cellCount,
             const std::vector<std::uint32_t>& wanted)
        : bits_(genes.names.size()) {
        for (const std::uint32_t gene : wanted) {
            bits_[gene].resize(cellCount / 64 + 1);
        }
        for (std::size_t transcript = 0; transcript < cells.size(); ++transcript) {
            const std::int32_t cell = cells[transcript];
            if (auto& bits = bits_[genes.codes[transcript]]; cell != noLabel && !bits.empty()) {
                bits[cell / 64] |= std::uint64_t{1} << (cell % 64);
            }
        }
        for (const std::uint32_t gene : std::set(wanted.begin(), wanted.end())) {
            team::combine(bits_[gene], std::bit_or());
        }
    }

    [[nodiscard]] double cellsWith(std::uint32_t a, std::uint32_t b) const {
        return std::transform_reduce(bits_[a].begin(), bits_[a].end(), bits_[b].begin(),
                                     std::size_t{0}, std::plus(),
                                     [](auto x, auto y) { return std::popcount(x & y); });
    }

private:
    std::vector<std::vector<std::uint64_t>> bits_;
};

} // namespace

Edges exclusiveGenePairs(const Labels& genes, std::span<const std::int32_t> cells,
                         std::size_t cellCount) {
    std::vector<std::size_t> totals(genes.names.size());
    for (std::size_t transcript = 0; transcript < cells.size(); ++transcript) {
        totals[genes.codes[transcript]] += cells[transcript] == noLabel ? 0 : 1;
    }
    team::combine(totals);
    std::vector<std::uint32_t> common = descendingOrder(totals);
    common.resize(std::min(common.size(), genesConsidered));
    const Presence presence(genes, cells, cellCount, common);
    std::vector<double> cellsWithGene(common.size());
    std::ranges::transform(common, cellsWithGene.begin(),
                           [&](auto gene) { return presence.cellsWith(gene, gene); });

    Edges pairs;
    std::vector<double> deficits;
    for (std::size_t i = 0; i < common.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double expected = cellsWithGene[i] * cellsWithGene[j] / cellCount;
            const double observed = presence.cellsWith(common[i], common[j]);
            if (expected >= fewestExpectedCells && observed <= largestShareOfExpected * expected) {
                pairs.push_back(Edge::between(common[i], common[j]));
                deficits.push_back((expected - observed) / std::sqrt(expected));
            }
        }
    }
    pairs = take(pairs, descendingOrder(deficits));
    pairs.resize(std::min(pairs.size(), mostPairs));
    return pairs;
}

double mecr(const Labels& genes, std::span<const std::int32_t> cells, std::size_t cellCount,
            const Edges& genePairs) {
    std::vector<std::uint32_t> paired;
    for (const auto [a, b] : genePairs) {
        paired.insert(paired.end(), {a, b});
    }
    const Presence presence(genes, cells, cellCount, paired);
    double sum = 0;
    for (const auto [a, b] : genePairs) {
        const double both = presence.cellsWith(a, b);
        sum += both / std::max(presence.cellsWith(a, a) + presence.cellsWith(b, b) - both, 1.0);
    }
    return genePairs.empty() ? NAN : sum / genePairs.size();
}

QualityGauge::QualityGauge(const Transcripts& transcripts, const Nuclei& nuclei,
                           const Edges& genePairs)
    : genes_(&transcripts.genes), nuclei_(&nuclei), genePairs_(&genePairs),
      squareWidth_(squareWidthInRadii * nuclei.usualRadius) {
    if (nuclei.size() > nucleiInSample) {
        std::vector<double> lots(nuclei.size());
        std::ranges::transform(nuclei.shapes, lots.begin(),
                               [&](const Moments& shape) { return lotOfSquare(shape.centre); });
        highestLot_ = quantile(lots, static_cast<double>(nucleiInSample) / nuclei.size());
    }
    for (std::uint32_t transcript = 0; transcript < transcripts.size(); ++transcript) {
        if (lotOfSquare(transcripts.position(transcript)) <= highestLot_) {
            sampleRows_.push_back(transcript);
        }
    }
    sample_ = {.x = team::joined(take(transcripts.x, sampleRows_)),
               .y = team::joined(take(transcripts.y, sampleRows_))};
}

double QualityGauge::lotOfSquare(Point point) const {
    const auto place = [&](double coordinate) {
        return std::bit_cast<std::uint32_t>(
            static_cast<float>(std::floor(coordinate / squareWidth_)));
    };
    return hashToUnit(place(point.x), place(point.y));
}

double QualityGauge::medianArea(const std::vector<std::int32_t>& cells, std::size_t cellCount,
                                const Job& job) const {
    const Ragged<Point> rings =
        traceOutlines(sample_, team::joined(take(cells, sampleRows_)), cellCount, *nuclei_, job);
    const double margin = squareMarginInRadii * nuclei_->usualRadius;
    const std::array<Point, 4> corners = {
        {{-margin, -margin}, {-margin, margin}, {margin, -margin}, {margin, margin}}};
    std::vector<double> areas;
    for (std::size_t cell = 0; cell < rings.size(); ++cell) {
        if (rings[cell].empty()) {
            continue;
        }
        const Moments shape = momentsOf(rings[cell]);
        if (std::ranges::all_of(corners, [&](Point corner) {
                return lotOfSquare(shape.centre + corner) <= highestLot_;
            })) {
            areas.push_back(shape.area);
        }
    }
    return areas.empty() ? NAN : median(areas);
}

SegmentationQuality QualityGauge::measure(std::string key, std::string label,
                                          const std::vector<std::int32_t>& cells,
                                          std::size_t cellCount, const Job& job) const {
    std::vector<std::uint32_t> sizes(cellCount);
    for (const std::int32_t cell : cells) {
        if (cell != noLabel) {
            ++sizes[cell];
        }
    }
    team::combine(sizes);
    std::erase(sizes, 0);
    return {.key = std::move(key),
            .label = std::move(label),
            .cells = sizes.size(),
            .assignedShare =
                std::accumulate(sizes.begin(), sizes.end(), 0.0) / team::combined(cells.size()),
            .medianCount = static_cast<double>(median(sizes)),
            .medianAreaUm2 = medianArea(cells, cellCount, job),
            .mecr = mecr(*genes_, cells, cellCount, *genePairs_)};
}

} // namespace juxta
