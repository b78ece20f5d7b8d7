#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace juxta {

/// The value that `share` of the others lie below; zero when there are none.
template <typename T>
T quantile(std::vector<T> values, double share) {
    if (values.empty()) {
        return T{};
    }
    const auto rank = std::min<std::size_t>(share * values.size(), values.size() - 1);
    std::nth_element(values.begin(), values.begin() + rank, values.end());
    return values[rank];
}

template <typename T>
T median(std::vector<T> values) {
    return quantile(std::move(values), 0.5);
}

/// Indices from the largest value to the smallest; ties keep their order.
template <typename Values>
std::vector<std::uint32_t> descendingOrder(const Values& values) {
    std::vector<std::uint32_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](auto a, auto b) { return values[a] > values[b]; });
    return order;
}

inline float sigmoid(float logit) {
    return 1 / (1 + std::exp(-logit));
}

/// Scores of true and of false examples.
struct LabelledScores {
    std::vector<float> positive;
    std::vector<float> negative;
};

/// Both are NaN when a class is empty. Equal scores count as one threshold.
struct RankingQuality {
    double averagePrecision = NAN;
    double auroc = NAN;
};

RankingQuality rankingQuality(LabelledScores scores);

/// F1 when scores above `threshold` are called true.
double f1Score(const LabelledScores& scores, float threshold);

} // namespace juxta
