#pragma once

#include "core/data/edges.h"
#include "core/segmentation/nuclei.h"

namespace juxta {

/// What can be said of a segmentation without a truth.
struct SegmentationQuality {
    std::string key;
    std::string label;
    std::size_t cells = 0; ///< That hold a transcript
    double assignedShare = 0;
    double medianCount = 0;
    double medianAreaUm2 = 0;
    /// Mutually exclusive co-expression rate: of the cells with either gene of a pair, the share
    /// with both. Lower is cleaner, but assigning less flatters it. NaN without pairs.
    double mecr = NAN;
};

/// Pairs of common genes that share a cell far less often than chance would have it. `genes` and
/// `cells` are those of each transcript.
Edges exclusiveGenePairs(const Labels& genes, std::span<const std::int32_t> cells,
                         std::size_t cellCount);

double mecr(const Labels& genes, std::span<const std::int32_t> cells, std::size_t cellCount,
            const Edges& genePairs);

/// Measures every segmentation of a slide alike. Areas are those of traceOutlines(), on a large
/// slide in the same scattered squares for all. It refers to the constructor's arguments.
class QualityGauge {
public:
    QualityGauge(const Transcripts& transcripts, const Nuclei& nuclei, const Edges& genePairs);

    /// Cells are numbered like the nuclei.
    [[nodiscard]] SegmentationQuality measure(std::string key, std::string label,
                                              const std::vector<std::int32_t>& cells,
                                              std::size_t cellCount, const Job& job) const;

private:
    [[nodiscard]] double lotOfSquare(Point point) const;
    [[nodiscard]] double medianArea(const std::vector<std::int32_t>& cells, std::size_t cellCount,
                                    const Job& job) const;

    const Labels* genes_;
    const Nuclei* nuclei_;
    const Edges* genePairs_;
    double squareWidth_;
    double highestLot_ = 1; ///< Of the squares in the sample
    std::vector<std::uint32_t> sampleRows_;
    Transcripts sample_; ///< Their positions only
};

} // namespace juxta
