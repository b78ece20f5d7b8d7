#include "core/segmentation/cell_shape.h"

#include <Eigen/Cholesky>

namespace juxta {
namespace {

using Terms = Eigen::Matrix<double, termCount, 1>;
using Square = Eigen::Matrix<double, termCount, termCount>;
using Design = Eigen::Matrix<double, termCount, 4>;
using Basis = Eigen::Matrix<float, directionCount, termCount>;
using Directions = Eigen::Matrix<float, directionCount, 1>;

constexpr Eigen::Index orderOf(Eigen::Index term) {
    return (term + 1) / 2;
}

const Basis& basis() {
    static const Basis table = Basis::NullaryExpr([](Eigen::Index direction, Eigen::Index term) {
        const Point unit = unitVector(direction);
        const double angle = orderOf(term) * std::atan2(unit.y, unit.x);
        return static_cast<float>(term == 0 || term % 2 == 1 ? std::cos(angle) : std::sin(angle));
    });
    return table;
}

Design designOf(const ShapeHints& hints) {
    Design design = Design::Zero();
    design(0, 0) = 1;
    design(0, 1) = hints.size;
    design(3, 2) = hints.elongation.x;
    design(4, 2) = hints.elongation.y;
    design(1, 3) = hints.crowding.x;
    design(2, 3) = hints.crowding.y;
    return design;
}

} // namespace

Point unitVector(std::size_t direction) {
    const double turn = (direction + 0.5) * 4 / directionCount;
    const double y = turn < 2 ? turn - 1 : 3 - turn;
    const Point corner{(turn < 2 ? 1 : -1) * (1 - std::abs(y)), y};
    return corner * (1 / distance(corner, {}));
}

/// A cell's prior and posterior.
struct CellShape::Algebra {
    Algebra(const CellShape& cell, const ShapePrior& prior)
        : information(cell.information_.data()), pull(cell.pull_.data()) {
        if (cell.hints_) {
            expected = designOf(*cell.hints_) * Eigen::Vector4d(prior.weights.data());
        }
        expected[0] += cell.hints_ ? cell.hints_->baseLogRadius : prior.bareLogRadius;
        const auto& variances = cell.hints_ ? prior.variances : prior.bareVariances;
        precision =
            Terms::NullaryExpr([&](Eigen::Index term) { return 1 / variances[orderOf(term)]; });
        covariance = (information + Square(precision.asDiagonal())).llt().solve(Square::Identity());
        likeliest = covariance * (pull + precision.cwiseProduct(expected));
    }

    Square information;
    Terms pull;
    Terms expected = Terms::Zero();
    Terms precision;
    Square covariance;
    Terms likeliest;
};

CellShape::CellShape(const std::optional<ShapeHints>& hints, const ShapePrior& prior)
    : hints_(hints) {
    Terms::Map(terms_.data()) = Algebra(*this, prior).expected;
    update(prior);
}

void CellShape::observe(const ByDirection& slope, const ByDirection& curvature) {
    // A copy, since Eigen's diagonal product takes a Map to be aligned.
    const Directions weights(curvature.data());
    const Basis weighted = weights.asDiagonal() * basis();
    auto information = Square::Map(information_.data());
    information = basis().transpose().lazyProduct(weighted).cast<double>();
    Terms::Map(pull_.data()) =
        information * Terms::Map(terms_.data()) +
        basis().transpose().lazyProduct(Directions::Map(slope.data())).cast<double>();
}

void CellShape::update(const ShapePrior& prior) {
    // Both cells at a border move it, so a whole step would overshoot.
    constexpr double pace = 0.8;
    constexpr double longestStep = 0.3;
    const Algebra algebra(*this, prior);
    auto terms = Terms::Map(terms_.data());
    const Terms step = pace * (algebra.likeliest - terms);
    terms += step * std::min(1.0, longestStep / (step.norm() + 1e-12));
    Directions::Map(logRadius.data()) = basis().lazyProduct(terms.cast<float>());
    const Basis spread = basis().lazyProduct(algebra.covariance.cast<float>());
    Directions::Map(variance.data()) = spread.cwiseProduct(basis()).rowwise().sum();
}

Point CellShape::recentre() {
    const Point shift{terms_[1], terms_[2]};
    Terms offset = Terms::Zero();
    std::swap(offset[1], terms_[1]);
    std::swap(offset[2], terms_[2]);
    Terms::Map(pull_.data()) -= Square::Map(information_.data()) * offset;
    return shift * std::exp(terms_[0]);
}

ShapePrior learnShapePrior(std::span<const CellShape> cells, const ShapePrior& before) {
    // The first guesses count for a few cells, which is all that a tiny slide has to go by.
    constexpr double guessCells = 3;
    constexpr double leastVariance = 0.001;
    // Looser shapes follow the quirks of real tissue rather than its cells.
    constexpr double mostVariance = 0.01;
    // Shared borders look like information on the common size, which makes steps too short.
    constexpr double pace = 1.5;
    const ShapePrior guess;
    Eigen::Matrix4d information = Eigen::Vector4d(25, 1, 1, 10).asDiagonal();
    Eigen::Vector4d pull = -information * Eigen::Vector4d(before.weights.data());
    std::array<double, orderCount> squares{};
    std::array<double, orderCount> freedom{};
    Terms sums = Terms::Zero();
    Terms sumsOfSquares = Terms::Zero();
    double count = 0;
    for (const CellShape& cell : cells) {
        if (!cell.hints_) {
            continue;
        }
        const CellShape::Algebra algebra(cell, before);
        const Terms residual = algebra.likeliest - algebra.expected;
        const Design design = designOf(*cell.hints_);
        const Design weighted = algebra.precision.asDiagonal() * design;
        information += weighted.transpose() * (design - algebra.covariance * weighted);
        pull += weighted.transpose() * residual;
        for (Eigen::Index term = 0; term < residual.size(); ++term) {
            squares[orderOf(term)] += residual[term] * residual[term];
            freedom[orderOf(term)] += 1 - algebra.precision[term] * algebra.covariance(term, term);
        }
        sums += algebra.likeliest;
        sumsOfSquares += algebra.likeliest.cwiseAbs2() + algebra.covariance.diagonal();
        ++count;
    }

    ShapePrior prior = before;
    Eigen::Vector4d::Map(prior.weights.data()) += pace * information.llt().solve(pull);
    prior.bareLogRadius = sums[0] / count;
    const Terms spread = sumsOfSquares / count - (sums / count).cwiseAbs2();
    for (std::size_t order = 0; order < orderCount; ++order) {
        prior.variances[order] = std::min(
            mostVariance, leastVariance + (squares[order] + guessCells * guess.variances[order]) /
                                              (freedom[order] + guessCells));
        prior.bareVariances[order] = spread[2 * static_cast<Eigen::Index>(order)] + leastVariance;
    }
    prior.bareVariances[1] = guess.bareVariances[1];
    return prior;
}

} // namespace juxta
