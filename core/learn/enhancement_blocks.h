#pragma once

// The blocks of TENET, numbered as in its protocol. Each keeps the width of its input. The paper
// convolves maps of one pixel, and such a convolution is a linear layer whatever its kernel size.

#include "core/learn/layers.h"

namespace juxta {

/// Channel enhancement and compensation block (Algorithm 2).
struct Cecb : Block {
    enum class Branch : std::uint8_t { Cell, Gene };

    Cecb(std::int64_t width, Branch onBranch)
        : branch(onBranch), norm(batchNorm("norm", width)), first(linear("first", width, width)),
          second(linear("second", width, width)) {}

    Tensor forward(const Tensor& z) {
        const Tensor base = branch == Branch::Cell ? z - norm(z) : z;
        const Tensor channels = first(base).relu();
        const Tensor enhanced = base + channels * second(channels).sigmoid();
        return branch == Branch::Cell ? enhanced : norm(enhanced);
    }

    Branch branch;
    torch::nn::BatchNorm1d norm;
    Dense first;
    Dense second;
};

/// Synergistic enhancement block (Algorithm 3): attention, a choice among three kernels for each
/// gene and channel, and attention again.
struct Seb : Block {
    static constexpr std::int64_t kernelCount = 3;
    static constexpr std::int64_t heads = 2;

    explicit Seb(std::int64_t width)
        : before(part<GraphAttention>("before", width, heads, width)),
          kernels(linear("kernels", heads * width, kernelCount * width, false)),
          norm(batchNorm("norm", kernelCount * width)), squeeze(linear("squeeze", width, width)),
          select(linear("select", width, kernelCount * width)),
          after(part<GraphAttention>("after", width, 1, width)) {}

    Tensor forward(const MessageGraph& graph, const Tensor& z) {
        const auto byKernel = [](const Tensor& joined) {
            return joined.unflatten(1, {kernelCount, -1});
        };
        const Tensor branches = byKernel(norm(kernels(before->forward(graph, z, z))).relu());
        const Tensor choice = byKernel(select(squeeze(branches.sum(1)).relu())).softmax(1);
        const Tensor local = (branches * choice).sum(1);
        return after->forward(graph, local, local);
    }

    std::shared_ptr<GraphAttention> before;
    Dense kernels;
    torch::nn::BatchNorm1d norm;
    Dense squeeze;
    Dense select;
    std::shared_ptr<GraphAttention> after;
};

/// Elective enhancement block: two attention maps from a shared bottleneck weigh the channels.
struct Eeb : Block {
    static constexpr std::int64_t latent = 16;

    explicit Eeb(std::int64_t width)
        : reduce(linear("reduce", width, 2 * latent, false)), norm(batchNorm("norm", 2 * latent)),
          expandFirst(linear("expandFirst", latent, width)),
          expandSecond(linear("expandSecond", latent, width)),
          value(linear("value", width, width)) {}

    Tensor forward(const Tensor& z) {
        const std::vector<Tensor> halves = torch::hardswish(norm(reduce(z))).chunk(2, 1);
        return value(z) * expandFirst(halves[0]).sigmoid() * expandSecond(halves[1]).sigmoid();
    }

    Dense reduce;
    torch::nn::BatchNorm1d norm;
    Dense expandFirst;
    Dense expandSecond;
    Dense value;
};

/// The triple-enhancement fusion (Eqs. 4 to 6). Each addition passes a gate that starts at zero,
/// so that training starts from a plain GCN and a block enters only as far as it helps.
struct Fusion : Block {
    Fusion(std::int64_t width, bool withHead)
        : gates(register_parameter("gates", torch::zeros({3}))) {
        if (withHead) {
            first = linear("first", width, width);
            second = linear("second", width, width);
        }
    }

    /// A block that is switched off gives an undefined tensor.
    Tensor forward(const Tensor& encoded, const Tensor& once, const Tensor& twice) {
        const auto gated = [&](const Tensor& sum, const Tensor& term, std::int64_t gate) {
            return term.defined() ? sum + term * gates[gate] : sum;
        };
        const Tensor fused = gated(gated(encoded, once, 0), twice, 1);
        return gated(fused, first ? second(first(fused).relu()) : Tensor(), 2);
    }

    Tensor gates;
    Dense first{nullptr};
    Dense second{nullptr};
};

} // namespace juxta
