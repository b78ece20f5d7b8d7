#pragma once

#include "core/learn/cespgrn.h"
#include "core/learn/tensors.h"

namespace juxta {

/// Rows are padded with zeros to whole vectors, as cpu::multiply() needs.
inline std::size_t padded(std::size_t count, std::size_t widthStep = 16) {
    return (count + widthStep - 1) / widthStep * widthStep;
}

/// Of an entry with `column <= row`, when only that half of a symmetric matrix is kept.
inline std::size_t packedAt(std::size_t row, std::size_t column) {
    return row * (row + 1) / 2 + column;
}

/// For each cell, the weighted Kendall correlation of the genes in its neighbourhood, made positive
/// definite, as a packed and padded row.
Tensor localCorrelations(const Matrix& expression, const CellKernel& kernel, torch::Device device,
                         const Job& job);

/// The same in batches of LibTorch's own operations: the path for a GPU.
namespace composed {
Tensor localCorrelations(const Matrix& expression, const CellKernel& kernel, torch::Device device,
                         const Job& job);
} // namespace composed

} // namespace juxta
