#include "core/interactions/calibration.h"

#include "core/base/text.h"

#include <Eigen/Dense>
#include <format>

namespace juxta {
namespace {

constexpr int pieces = Calibration::pieces;
using Terms = Eigen::Matrix<double, pieces + 1, 1>;
using Curvature = Eigen::Matrix<double, pieces + 1, pieces + 1>;

/// How far a logit has come along each piece, and a one for the offset.
Terms termsOf(float logit, const Calibration& calibration) {
    Terms terms = Terms::Ones();
    float before = calibration.knots.front();
    for (int piece = 0; piece < pieces; ++piece) {
        const float reached =
            piece + 1 < pieces ? std::min(logit, calibration.knots[piece]) : logit;
        terms[piece] = reached - before;
        before = reached;
    }
    return terms;
}

} // namespace

float Calibration::operator()(float logit) const {
    const Terms terms = termsOf(logit, *this);
    return sigmoid(static_cast<float>(
        std::inner_product(slopes.begin(), slopes.end(), terms.begin(), double{offset})));
}

std::vector<float> Calibration::operator()(std::vector<float> logits) const {
    std::ranges::transform(logits, logits.begin(), *this);
    return logits;
}

Calibration calibrate(const LabelledScores& logits) {
    constexpr int steps = 25;
    constexpr double leastSlope = 0.15;
    constexpr double tailShare = 0.02;
    constexpr double firmly = 1e6;
    Calibration result;
    for (std::size_t knot = 0; knot < result.knots.size(); ++knot) {
        // Between the two classes' quantiles, so that each piece has some of both.
        const double share = knot == 0 ? tailShare : knot / (pieces - 1.0);
        result.knots[knot] =
            (quantile(logits.positive, share) + quantile(logits.negative, share)) / 2;
    }
    Terms prior = Terms::Ones();
    Terms priorWeights = Terms::Constant(0.25);
    prior[pieces] = 0;
    // Below the examples lie pairs that are far apart, whose scores must keep falling.
    priorWeights[0] = firmly;
    Curvature stiffness = Curvature::Zero();
    for (int piece = 1; piece + 1 < pieces; ++piece) {
        const Terms bend = Terms::Unit(piece) - Terms::Unit(piece + 1);
        stiffness += 2 * bend * bend.transpose();
    }

    Terms line = Terms::Unit(0); // Where Newton's method does not overshoot
    for (int step = 0; step < steps; ++step) {
        Terms gradient = priorWeights.cwiseProduct(line - prior) + stiffness * line;
        Curvature curvature = Curvature(priorWeights.asDiagonal()) + stiffness;
        for (const bool isEdge : {true, false}) {
            for (const float logit : isEdge ? logits.positive : logits.negative) {
                const Terms terms = termsOf(logit, result);
                const double chance = 1 / (1 + std::exp(-line.dot(terms)));
                gradient += (isEdge ? chance - 1 : chance) * terms;
                curvature += chance * (1 - chance) * terms * terms.transpose();
            }
        }
        line -= curvature.ldlt().solve(gradient);
        Eigen::Index flattest = 0;
        if (step >= steps / 2 && line.head<pieces>().minCoeff(&flattest) < 0.9 * leastSlope) {
            prior[flattest] = leastSlope;
            priorWeights[flattest] = firmly;
        }
    }
    std::ranges::copy(line.head<pieces>().cast<float>().eval(), result.slopes.begin());
    result.offset = static_cast<float>(line[pieces]);
    return result;
}

Threshold chooseThreshold(const LabelledScores& validation) {
    const std::size_t edges = validation.positive.size();
    if (edges == 0) {
        return {
            .reason =
                "The graph is too small to leave validation edges, so the threshold is even odds."};
    }
    std::vector<float> all = validation.positive;
    all.insert(all.end(), validation.negative.begin(), validation.negative.end());
    const float value = quantile(all, (validation.negative.size() + 0.5) / all.size());
    const auto isCalled = [value](float score) { return score >= value; };
    const double right = std::ranges::count_if(validation.positive, isCalled);
    return {.value = value,
            .reason = std::format("On {}, the default finds as many edges as there are: {:.0f}% "
                                  "rightly, against {:.0f}% by chance.",
                                  counted(all.size(), "validation pair"),
                                  100 * right / std::ranges::count_if(all, isCalled),
                                  100.0 * edges / all.size())};
}

} // namespace juxta
