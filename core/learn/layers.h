#pragma once

#include "core/learn/dense.h"
#include "core/learn/message_passing.h"

namespace juxta {

/// A module with shorthands for declaring its parts.
struct Block : torch::nn::Module {
    Dense linear(const std::string& name, std::int64_t in, std::int64_t out, bool bias = true) {
        return register_module(name, Dense(torch::nn::LinearOptions(in, out).bias(bias)));
    }

    /// Outside training it uses its running statistics, so that a cell does not depend on its
    /// batch.
    torch::nn::BatchNorm1d batchNorm(const std::string& name, std::int64_t width) {
        return register_module(name, torch::nn::BatchNorm1d(width));
    }

    template <typename Part, typename... Arguments>
    std::shared_ptr<Part> part(const std::string& name, Arguments&&... arguments) {
        return register_module(name, std::make_shared<Part>(std::forward<Arguments>(arguments)...));
    }
};

/// Multi-head GATv2 with its two projections. Gives receivers by heads * channels.
struct GraphAttention : Block {
    GraphAttention(std::int64_t in, std::int64_t heads, std::int64_t channels)
        : sending(linear("sending", in, heads * channels)),
          receiving(linear("receiving", in, heads * channels, false)),
          vector(register_parameter("vector",
                                    torch::randn({heads, channels}) / std::sqrt(channels))) {}

    Tensor forward(const MessageGraph& graph, const Tensor& senders, const ChosenRows& receivers) {
        return attend(graph, sending(senders), {receiving(receivers.table), receivers.rows},
                      vector);
    }

    Dense sending;
    Dense receiving;
    Tensor vector;
};

inline Tensor unitRows(const Tensor& rows) {
    return rows * (rows.square().sum(1, true) + 1e-12).rsqrt();
}

/// The inner product of the listed rows of two embeddings.
inline Tensor pairProducts(const Tensor& left, const Tensor& leftRows, const Tensor& right,
                           const Tensor& rightRows) {
    return (ChosenRows(left, leftRows).taken() * ChosenRows(right, rightRows).taken()).sum(1);
}

/// Binary cross-entropy when the first `positives` logits are the true links.
inline Tensor linkLoss(const Tensor& logits, std::int64_t positives) {
    const Tensor labels = torch::zeros_like(logits);
    labels.narrow(0, 0, positives).fill_(1);
    return torch::binary_cross_entropy_with_logits(logits, labels);
}

} // namespace juxta
