#pragma once

// What the operations with CPU kernels share.

#include "core/learn/cpu_kernels.h"
#include "core/learn/tensors.h"

namespace juxta {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

constexpr std::size_t rowsPerRange = 256;

/// Whether the kernels serve this matrix's device, type and width.
inline bool canFuse(const Tensor& matrix) {
    return matrix.is_cpu() && matrix.scalar_type() == torch::kFloat && matrix.dim() == 2 &&
           matrix.size(1) % cpu::widthStep == 0;
}

/// LibTorch's custom functions take no undefined tensors, but do take absent ones.
using OptionalTensor = std::optional<Tensor>;

inline OptionalTensor ifDefined(const Tensor& tensor) {
    return tensor.defined() ? OptionalTensor(tensor.contiguous()) : std::nullopt;
}

/// Null for an undefined tensor.
template <typename Value = float>
Value* valuesOf(const Tensor& contiguous) {
    return contiguous.defined() ? contiguous.data_ptr<Value>() : nullptr;
}

/// `rows` may be undefined, for all of them.
inline cpu::Table tableOf(const Tensor& table, const Tensor& rows) {
    return {.values = valuesOf(table), .rows = valuesOf<std::int64_t>(rows)};
}

/// From the gradient of the rows that were read from it.
inline Tensor gradientOfTable(const Tensor& table, const Tensor& rows, const Tensor& ofRows) {
    if (!rows.defined()) {
        return ofRows;
    }
    Tensor ofTable = torch::zeros_like(table);
    cpu::addToRows(valuesOf(ofRows), valuesOf<std::int64_t>(rows), rows.size(0), table.size(1),
                   valuesOf(ofTable));
    return ofTable;
}

/// The sum of the rows of a matrix, always in the same order.
inline Tensor sumInOrder(const Tensor& rows) {
    Tensor sum = torch::zeros({rows.size(1)});
    const std::vector<std::int64_t> first(rows.size(0));
    cpu::addToRows(valuesOf(rows), first.data(), rows.size(0), rows.size(1), valuesOf(sum));
    return sum;
}

} // namespace juxta
