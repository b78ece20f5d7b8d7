#pragma once

#include "core/base/statistics.h"

#include <array>
#include <string>

namespace juxta {

/// Turns logits into probabilities and keeps their order, by a rising line that bends at each knot.
struct Calibration {
    static constexpr std::size_t pieces = 5;

    std::array<float, pieces - 1> knots{};
    std::array<float, pieces> slopes{1, 1, 1, 1, 1};
    float offset = 0;

    [[nodiscard]] float operator()(float logit) const;
    [[nodiscard]] std::vector<float> operator()(std::vector<float> logits) const;
};

/// By logistic regression. With few examples the line stays nearly straight, as in Platt (1999).
Calibration calibrate(const LabelledScores& logits);

struct Threshold {
    float value = 0.5F;
    std::string reason; ///< In plain words
};

/// The threshold that calls as many validation pairs linked as really are.
Threshold chooseThreshold(const LabelledScores& validation);

} // namespace juxta
