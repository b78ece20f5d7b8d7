#pragma once

#include "core/learn/cpu_kernels.h"
#include "core/learn/tensors.h"

namespace juxta::test {

/// The output, then the gradient of each input.
inline std::vector<Tensor> withGradients(const Tensor& output, const std::vector<Tensor>& inputs) {
    torch::manual_seed(5);
    std::vector<Tensor> all = torch::autograd::grad({output}, inputs, {torch::randn_like(output)});
    all.insert(all.begin(), output.detach());
    return all;
}

inline double relativeError(const Tensor& actual, const Tensor& expected) {
    const auto error = ((actual - expected).abs().max() / expected.abs().max()).item<double>();
    return actual.sizes() == expected.sizes() && !std::isnan(error) ? error : INFINITY;
}

/// The largest error of the value or a gradient of `actual()`, over the instruction sets that
/// this processor has.
inline double largestError(const std::function<Tensor()>& actual, const Tensor& expected,
                           const std::vector<Tensor>& inputs) {
    const std::vector<Tensor> right = withGradients(expected, inputs);
    double largest = 0;
    for (const std::size_t lanes : {4, 8, 16}) {
        cpu::limitLanes(lanes);
        const std::vector<Tensor> found = withGradients(actual(), inputs);
        for (std::size_t i = 0; i < found.size(); ++i) {
            largest = std::max(largest, relativeError(found[i], right[i]));
        }
    }
    cpu::limitLanes(0);
    return largest;
}

inline Tensor randomInput(torch::IntArrayRef sizes) {
    return torch::randn(sizes).requires_grad_();
}

} // namespace juxta::test
