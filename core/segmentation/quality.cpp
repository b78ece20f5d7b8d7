#include "core/segmentation/quality.h"

#include "core/base/statistics.h"
#include "core/segmentation/fragments.h"
#include "core/segmentation/outlines.h"

#include <bit>

namespace juxta {
namespace {

constexpr std::size_t genesConsidered = 200;
constexpr std::size_t mostPairs = 100;
constexpr double fewestExpectedCells = 5;
constexpr double largestShareOfExpected = 0.5;

/// For some genes, a bit for each cell that holds them.
class Presence {
public:
    Presence(const Expression& counts, const std::vector<std::uint32_t>& genes)
        : bits_(counts.genes.size()) {
        for (const std::uint32_t gene : genes) {
            bits_[gene].resize(counts.cells.size() / 64 + 1);
        }
        for (std::size_t cell = 0; cell < counts.cells.size(); ++cell) {
            for (const auto& entry : counts.cells[cell]) {
                if (!bits_[entry.gene].empty()) {
                    bits_[entry.gene][cell / 64] |= std::uint64_t{1} << (cell % 64);
                }
            }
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

Edges exclusiveGenePairs(const Expression& counts) {
    std::vector<double> cellsWithGene(counts.genes.size());
    for (const auto& entry : counts.cells.values) {
        ++cellsWithGene[entry.gene];
    }
    std::vector<std::uint32_t> genes = descendingOrder(cellsWithGene);
    genes.resize(std::min(genes.size(), genesConsidered));
    const Presence presence(counts, genes);

    Edges pairs;
    std::vector<double> deficits;
    for (std::size_t i = 0; i < genes.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double expected =
                cellsWithGene[genes[i]] * cellsWithGene[genes[j]] / counts.cells.size();
            const double observed = presence.cellsWith(genes[i], genes[j]);
            if (expected >= fewestExpectedCells && observed <= largestShareOfExpected * expected) {
                pairs.push_back(Edge::between(genes[i], genes[j]));
                deficits.push_back((expected - observed) / std::sqrt(expected));
            }
        }
    }
    pairs = take(pairs, descendingOrder(deficits));
    pairs.resize(std::min(pairs.size(), mostPairs));
    return pairs;
}

double mecr(const Expression& counts, const Edges& genePairs) {
    std::vector<std::uint32_t> genes;
    for (const auto [a, b] : genePairs) {
        genes.insert(genes.end(), {a, b});
    }
    const Presence presence(counts, genes);
    double sum = 0;
    for (const auto [a, b] : genePairs) {
        const double both = presence.cellsWith(a, b);
        sum += both / std::max(presence.cellsWith(a, a) + presence.cellsWith(b, b) - both, 1.0);
    }
    return genePairs.empty() ? NAN : sum / genePairs.size();
}

Expression countsOf(const Slide& slide, const Transcripts& transcripts,
                    const Assignment& assignment) {
    return countTranscripts(transcripts, slide.inOriginalOrder(assignment.cells),
                            assignment.cellCount);
}

SegmentationQuality measureQuality(const Slide& slide, const Transcripts& transcripts,
                                   const Assignment& assignment, const Edges& genePairs,
                                   const Job& job) {
    const Ragged<Point> rings = traceOutlines(slide, assignment, job);
    std::vector<double> areas;
    for (std::size_t cell = 0; cell < rings.size(); ++cell) {
        if (!rings[cell].empty()) {
            areas.push_back(momentsOf(rings[cell]).area);
        }
    }
    return {.cells = areas.size(),
            .assignedShare =
                1 -
                static_cast<double>(std::ranges::count(assignment.cells, noLabel)) / slide.size(),
            .medianCount = static_cast<double>(usualCellSize(assignment)),
            .medianAreaUm2 = median(areas),
            .mecr = mecr(countsOf(slide, transcripts, assignment), genePairs)};
}

} // namespace juxta
