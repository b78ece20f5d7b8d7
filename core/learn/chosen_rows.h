#pragma once

#include "core/learn/tensors.h"

namespace juxta {

/// Rows of a matrix, in any order and with repeats, that kernels read where they lie.
struct ChosenRows {
    /// All rows if `chosen` is undefined. Throws if one of them is not in the matrix.
    ChosenRows(const Tensor& matrix = {}, const Tensor& chosen = {});

    [[nodiscard]] std::int64_t size() const { return (rows.defined() ? rows : table).size(0); }
    /// As a matrix of their own.
    [[nodiscard]] Tensor taken() const;

    Tensor table;
    Tensor rows;
};

/// base + ReLU(first + second), in one pass. `second` may be empty.
Tensor addRectified(const ChosenRows& base, const Tensor& first, const ChosenRows& second);

} // namespace juxta
