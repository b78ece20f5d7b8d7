#pragma once

#include "core/learn/tensors.h"

namespace juxta {

/// torch::linear, with a CPU kernel for many narrow rows: MKL gains little from the vector units
/// of processors other than Intel's. `bias` may be undefined.
Tensor dense(const Tensor& input, const Tensor& weight, const Tensor& bias);

/// a' b for two tall matrices, by the same kernel and without a gradient.
Tensor transposedProduct(const Tensor& a, const Tensor& b);

/// torch::nn::Linear on dense().
struct DenseImpl : torch::nn::Module {
    explicit DenseImpl(const torch::nn::LinearOptions& options);
    [[nodiscard]] Tensor forward(const Tensor& input) const { return dense(input, weight, bias); }

    Tensor weight;
    Tensor bias;
};
TORCH_MODULE(Dense);

} // namespace juxta
