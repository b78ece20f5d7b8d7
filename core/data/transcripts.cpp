#include "core/data/transcripts.h"

#include <algorithm>

namespace juxta {

Expression countTranscripts(const Transcripts& transcripts, std::span<const std::int32_t> cellOf,
                            std::size_t cellCount) {
    const IndexRows members = groupByLabel(cellOf, cellCount);
    Expression result{.genes = transcripts.genes.names};
    std::vector<float> counts(result.genes.size());
    std::vector<std::uint32_t> present;
    for (std::size_t cell = 0; cell < cellCount; ++cell) {
        for (const std::uint32_t transcript : members[cell]) {
            const std::int32_t gene = transcripts.genes.codes[transcript];
            if (counts[gene]++ == 0) {
                present.push_back(gene);
            }
        }
        std::ranges::sort(present);
        for (const std::uint32_t gene : present) {
            result.cells.values.push_back({.gene = gene, .value = counts[gene]});
            counts[gene] = 0;
        }
        result.cells.endRow();
        present.clear();
    }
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
