#include "core/data/transcripts.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace juxta {

Expression countTranscripts(const Transcripts& transcripts, std::span<const std::int32_t> cellOf,
                            std::size_t cellCount) {
    const auto genesOf = Ragged<std::int32_t>::gather(cellCount, [&](const auto& add) {
        for (std::size_t transcript = 0; transcript < cellOf.size(); ++transcript) {
            if (cellOf[transcript] != noLabel) {
                add(cellOf[transcript], transcripts.genes.codes[transcript]);
            }
        }
    });
    Expression result{.genes = transcripts.genes.names};
    const auto forEachCell = [&](const auto& use) {
        parallelRanges(cellCount, 2048, [&](std::size_t begin, std::size_t end) {
            std::vector<float> counts(result.genes.size());
            std::vector<std::uint32_t> present;
            for (std::size_t cell = begin; cell < end; ++cell) {
                present.resize(genesOf[cell].size());
                std::size_t found = 0;
                for (const std::int32_t gene : genesOf[cell]) {
                    present[found] = gene;
                    found += counts[gene]++ == 0 ? 1 : 0;
                }
                present.resize(found);
                use(cell, present, counts);
                std::ranges::for_each(present, [&](auto gene) { counts[gene] = 0; });
            }
        });
    };
    // Sizes first, since a matrix that grows takes up to three times its memory.
    std::vector<std::size_t>& offsets = result.cells.offsets;
    offsets.resize(cellCount + 1);
    forEachCell([&](std::size_t cell, const auto& present, const auto&) {
        offsets[cell + 1] = present.size();
    });
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    result.cells.values.resize(offsets.back());
    forEachCell([&](std::size_t cell, auto& present, const auto& counts) {
        std::ranges::sort(present);
        std::size_t entry = offsets[cell];
        for (const std::uint32_t gene : present) {
            result.cells.values[entry++] = {.gene = gene, .value = counts[gene]};
        }
    });
    return result;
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
    for (std::size_t cell = 0; cell < cellCount; ++cell) {
        sums[cell] = sums[cell] * (counts[cell] > 0 ? 1 / counts[cell] : NAN);
    }
    return sums;
}

} // namespace juxta
