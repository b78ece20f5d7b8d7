#pragma once

#include "core/data/expression.h"
#include "core/data/matrix.h"

namespace juxta {

/// Multinomial logistic regression on the square roots of a cell's shares of each gene, which do
/// not grow with its depth. Values must be positive.
class TypeClassifier {
public:
    using Cell = std::span<const Expression::Entry>;

    TypeClassifier(std::size_t genes, std::size_t types);

    [[nodiscard]] std::vector<float> probabilities(Cell cell) const;
    /// One step of AdaGrad.
    void learn(Cell cell, std::size_t type, float rate);

private:
    Matrix weights_;             ///< Genes by types, and a last row of intercepts
    std::vector<float> squares_; ///< Of each row's gradients so far
};

} // namespace juxta
