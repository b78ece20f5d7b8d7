#pragma once

#include "core/learn/tensors.h"

namespace juxta {

/// torch::linear, with a CPU kernel for many narrow rows: MKL gains little from the vector units
/// of processors other than Intel's. `bias` may be undefined.
Tensor dense(const Tensor& input, const Tensor& weight, const Tensor& bias);

struct DenseImpl : torch::nn::LinearImpl {
    using LinearImpl::LinearImpl;
    Tensor forward(const Tensor& input) { return dense(input, weight, bias); }
};
TORCH_MODULE(Dense);

} // namespace juxta
