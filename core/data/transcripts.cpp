#include "core/data/transcripts.h"

#include "core/base/parallel.h"
#include "core/data/sparse_rows.h"
#include "core/data/team.h"

#include <bit>
#include <cmath>
#include <utility>

namespace juxta {
namespace {

/// Calls `use(cell, index, entry)` with the count of each gene that a cell has, in their order.
template <typename Use>
void tally(const IndexRows& genesOf, std::size_t geneCount, const Use& use) {
    parallelRanges(genesOf.size(), 1024, [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint32_t> counts(geneCount);
        std::vector<std::uint64_t> present(geneCount / 64 + 1); // Bits, which need no sorting
        for (std::size_t cell = begin; cell < end; ++cell) {
            for (const std::uint32_t gene : genesOf[cell]) {
                ++counts[gene];
                present[gene / 64] |= std::uint64_t{1} << gene % 64;
            }
            std::size_t index = 0;
            for (std::uint32_t word = 0; word < present.size(); ++word) {
                for (auto bits = std::exchange(present[word], 0); bits != 0; bits &= bits - 1) {
                    const std::uint32_t gene = 64 * word + std::countr_zero(bits);
                    use(cell, index++,
                        Expression::Entry{.gene = gene,
                                          .value =
                                              static_cast<float>(std::exchange(counts[gene], 0))});
                }
            }
        }
    });
}

} // namespace

Expression countTranscripts(const Transcripts& transcripts, std::span<const std::int32_t> cellOf,
                            std::size_t cellCount) {
    const IndexRows genesOf = IndexRows::gather(cellCount, [&](const auto& add) {
        for (std::size_t transcript = 0; transcript < cellOf.size(); ++transcript) {
            if (cellOf[transcript] >= 0) {
                add(cellOf[transcript], transcripts.genes.codes[transcript]);
            }
        }
    });
    const std::size_t geneCount = transcripts.genes.names.size();
    std::vector<std::size_t> lengths(cellCount);
    tally(genesOf, geneCount, [&](std::size_t cell, std::size_t index, Expression::Entry) {
        lengths[cell] = index + 1;
    });
    SparseRows cells = rowsOfLengths(lengths);
    tally(genesOf, geneCount, [&](std::size_t cell, std::size_t index, Expression::Entry entry) {
        cells.values[cells.offsets[cell] + index] = entry;
    });
    return {.genes = transcripts.genes.names, .cells = std::move(cells)};
}

std::vector<Point> meanPositions(const Transcripts& transcripts,
                                 std::span<const std::int32_t> cellOf, std::size_t cellCount) {
    std::vector<Point> sums(cellCount);
    std::vector<double> counts(cellCount);
    for (std::size_t transcript = 0; transcript < cellOf.size(); ++transcript) {
        if (const std::int32_t cell = cellOf[transcript]; cell != noLabel) {
            sums[cell] = sums[cell] + transcripts.position(transcript);
            ++counts[cell];
        }
    }
    team::combine(sums);
    team::combine(counts);
    for (std::size_t cell = 0; cell < cellCount; ++cell) {
        sums[cell] = sums[cell] * (counts[cell] > 0 ? 1 / counts[cell] : NAN);
    }
    return sums;
}

} // namespace juxta
