#include "core/base/statistics.h"

#include <functional>

namespace juxta {

RankingQuality rankingQuality(LabelledScores scores) {
    auto& [positive, negative] = scores;
    const auto undefined = [](const std::vector<float>& values) {
        return values.empty() || std::ranges::any_of(values, [](float v) { return std::isnan(v); });
    };
    if (undefined(positive) || undefined(negative)) {
        return {};
    }
    std::ranges::sort(positive, std::greater());
    std::ranges::sort(negative, std::greater());
    double precisionSum = 0;
    double pairsInOrder = 0;
    std::size_t falseAbove = 0;
    for (std::size_t begin = 0, end = 0; begin < positive.size(); begin = end) {
        const float threshold = positive[begin];
        while (end < positive.size() && positive[end] == threshold) {
            ++end;
        }
        while (falseAbove < negative.size() && negative[falseAbove] > threshold) {
            ++falseAbove;
        }
        const std::size_t strictlyAbove = falseAbove;
        while (falseAbove < negative.size() && negative[falseAbove] == threshold) {
            ++falseAbove;
        }
        const auto tied = static_cast<double>(end - begin);
        precisionSum += tied * end / (end + falseAbove);
        pairsInOrder += tied * (negative.size() - 0.5 * (strictlyAbove + falseAbove));
    }
    return {.averagePrecision = precisionSum / positive.size(),
            .auroc = pairsInOrder / positive.size() / negative.size()};
}

double f1Score(const LabelledScores& scores, float threshold) {
    const auto called = [threshold](float score) { return score > threshold; };
    const double right = std::ranges::count_if(scores.positive, called);
    const double wrong = std::ranges::count_if(scores.negative, called);
    return 2 * right / (right + wrong + scores.positive.size());
}

} // namespace juxta
