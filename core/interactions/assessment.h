#pragma once

#include "core/base/statistics.h"
#include "core/interactions/study.h"

namespace juxta {

using PairScore = std::function<float(Edge)>;

/// The scores of a sorted list of pairs, as a PairScore for those pairs.
struct PairScores {
    Edges pairs;
    std::vector<float> values;

    [[nodiscard]] std::size_t placeOf(Edge pair) const {
        return std::ranges::lower_bound(pairs, pair) - pairs.begin();
    }
    [[nodiscard]] float operator()(Edge pair) const { return values[placeOf(pair)]; }
};

LabelledScores scorePairs(const LabelledPairs& pairs, const PairScore& score);

/// One after another.
LabelledScores pooled(std::span<const LabelledScores> parts);

/// The scores of the three tests of an EdgeSplit.
struct TestScores {
    LabelledScores proximal;
    LabelledScores intermediate;
    LabelledScores near;
};

TestScores scoreTests(const EdgeSplit& split, const PairScore& score);

/// How well one way of scoring pairs finds the held-out edges. NaN where there is nothing to test.
struct Assessment {
    std::string key;
    std::string label;
    double testAp = NAN;
    double testAuroc = NAN;
    double nearAp = NAN;
    double proximalAp = NAN;
    double intermediateAp = NAN;
};

/// On the pairs of all these folds together.
Assessment assess(std::string key, std::string label, std::span<const TestScores> folds);

/// Distance, cosine similarity of `expression`, and common neighbours among the training edges.
std::vector<Assessment> assessBaselines(const Study& study, const Matrix& expression,
                                        const Job& job);

} // namespace juxta
