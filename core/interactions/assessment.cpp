#include "core/interactions/assessment.h"

namespace juxta {

Assessment assess(std::string key, std::string label, const PairScore& score,
                  const EdgeSplit& split) {
    const auto quality = [&](const LabelledPairs& pairs) {
        return rankingQuality(scorePairs(pairs, score));
    };
    const RankingQuality overall = quality(split.test());
    return {.key = std::move(key),
            .label = std::move(label),
            .testAp = overall.averagePrecision,
            .testAuroc = overall.auroc,
            .nearAp = quality(split.nearTest).averagePrecision,
            .proximalAp = quality(split.proximalTest).averagePrecision,
            .intermediateAp = quality(split.intermediateTest).averagePrecision};
}

std::vector<Assessment> assessBaselines(const Cells& cells, const Matrix& expression,
                                        const EdgeSplit& split, const Job& job) {
    const auto closeness = [&](Edge pair) { return static_cast<float>(-edgeLength(cells, pair)); };
    const auto similarity = [&](Edge pair) {
        job.throwIfCancelled();
        const auto a = expression[pair.first];
        const auto b = expression[pair.second];
        return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b) + 1e-12F);
    };
    const IndexRows neighbours =
        adjacencyOf(merged(split.training, split.validation.positive), cells.size());
    const auto shared = [&](Edge pair) {
        job.throwIfCancelled();
        return static_cast<float>(
            std::ranges::count_if(neighbours[pair.first], [&](std::uint32_t cell) {
                return std::ranges::binary_search(neighbours[pair.second], cell);
            }));
    };
    return {assess("distance", "Distance", closeness, split),
            assess("expression_similarity", "Expression similarity", similarity, split),
            assess("common_neighbours", "Common neighbours", shared, split)};
}

} // namespace juxta
