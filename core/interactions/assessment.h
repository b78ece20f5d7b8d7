#pragma once

#include "core/interactions/edge_split.h"

namespace juxta {

using PairScore = std::function<float(Edge)>;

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

Assessment assess(std::string key, std::string label, const PairScore& score,
                  const EdgeSplit& split);

/// Distance, cosine similarity of `expression`, and common neighbours among the training edges.
std::vector<Assessment> assessBaselines(const Cells& cells, const Matrix& expression,
                                        const EdgeSplit& split, const Job& job);

} // namespace juxta
