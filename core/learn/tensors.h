#pragma once

#include "core/base/run_options.h"
#include "core/data/edges.h"
#include "core/data/matrix.h"

#include <torch/torch.h>

namespace juxta {

using torch::Tensor;

/// Sets LibTorch's threads and seed for the calling thread's run, and returns the device.
torch::Device startRun(const RunOptions& run);

/// Runs one thread's part of a batch. Parts share the GPU until its memory runs out, and then take
/// turns, so `part` may be run twice.
void runPart(torch::Device device, const std::function<void()>& part);

/// Shares the memory of `matrix`, which must outlive the result.
inline Tensor viewOf(const Matrix& matrix) {
    return torch::from_blob(
        const_cast<float*>(matrix.values.data()),
        {static_cast<std::int64_t>(matrix.rows), static_cast<std::int64_t>(matrix.columns)});
}

inline std::span<float> floatsOf(const Tensor& contiguous) {
    return {contiguous.data_ptr<float>(), static_cast<std::size_t>(contiguous.numel())};
}

inline std::vector<float> toVector(const Tensor& tensor) {
    const Tensor plain = tensor.detach().cpu().contiguous();
    return {floatsOf(plain).begin(), floatsOf(plain).end()};
}

inline Matrix toMatrix(const Tensor& tensor) {
    Matrix matrix(tensor.size(0), tensor.size(1));
    viewOf(matrix).copy_(tensor.detach());
    return matrix;
}

/// Memory to fill and send. For a GPU it is pinned, so that sending does not wait for the GPU.
inline Tensor stagedFor(torch::Device device, torch::IntArrayRef sizes,
                        torch::ScalarType type = torch::kFloat) {
    return torch::empty(sizes, torch::dtype(type).pinned_memory(device.is_cuda()));
}

/// On the CPU the result is `values` itself.
inline Tensor sentTo(torch::Device device, const Tensor& values) {
    return device.is_cuda() ? values.pin_memory().to(device, values.scalar_type(), true) : values;
}

template <typename Integers>
Tensor toIndices(const Integers& values, torch::Device device) {
    const Tensor indices = stagedFor(device, {std::ssize(values)}, torch::kInt64);
    std::ranges::copy(values, indices.data_ptr<std::int64_t>());
    return sentTo(device, indices);
}

} // namespace juxta
