#include "core/cell_types/type_classifier.h"

#include "core/cell_types/quality_filter.h"

#include <algorithm>
#include <cmath>

namespace juxta {
namespace {

template <typename Visit>
void forEachFeature(TypeClassifier::Cell cell, std::size_t intercept, const Visit& visit) {
    const auto total = static_cast<float>(totalOf(cell));
    for (const auto [gene, value] : cell) {
        visit(gene, std::sqrt(value / total));
    }
    visit(intercept, 0.1F);
}

} // namespace

TypeClassifier::TypeClassifier(std::size_t genes, std::size_t types)
    : weights_(genes + 1, types), squares_(genes + 1, 1) {}

std::vector<float> TypeClassifier::probabilities(Cell cell) const {
    std::vector<float> scores(weights_.columns);
    forEachFeature(cell, weights_.rows - 1, [&](std::size_t row, float feature) {
        std::ranges::transform(scores, weights_[row], scores.begin(),
                               [=](float score, float weight) { return score + feature * weight; });
    });
    const float highest = std::ranges::max(scores);
    float sum = 0;
    for (float& score : scores) {
        score = std::exp(std::max(score - highest, -30.0F)); // Denormal numbers are slow
        sum += score;
    }
    for (float& score : scores) {
        score /= sum;
    }
    return scores;
}

void TypeClassifier::learn(Cell cell, std::size_t type, float rate) {
    std::vector<float> errors = probabilities(cell);
    errors[type] -= 1;
    const float squaredError = dot(errors, errors);
    forEachFeature(cell, weights_.rows - 1, [&](std::size_t row, float feature) {
        squares_[row] += feature * feature * squaredError;
        const float step = rate * feature / std::sqrt(squares_[row]);
        std::ranges::transform(weights_[row], errors, weights_[row].begin(),
                               [=](float weight, float error) { return weight - step * error; });
    });
}

} // namespace juxta
