#pragma once

#include <cstddef>
#include <cstdint>

/// The per-node arithmetic of message passing, on rows [begin, end) of a CSR graph. No kernel
/// writes outside its own rows, so ranges can run in parallel and results do not depend on threads.
namespace juxta::cpu {

/// Row widths, and the channels of an attention head, must be multiples of this.
constexpr std::size_t laneCount = 8;
constexpr float leakySlope = 0.2F;

struct Rows {
    const std::size_t* offsets;
    const std::uint32_t* nodes;
    std::size_t begin;
    std::size_t end;
};

/// out_i = scale_i * (selfWeight * scale_i * in_i + sum over neighbours j of scale_j * in_j)
void propagate(Rows rows, const float* scale, float selfWeight, std::size_t width, const float* in,
               float* out);

struct Attention {
    std::size_t heads;
    std::size_t channels; ///< Per head
    const float* senders;
    const float* receivers;
    const float* vector;
    float* weights; ///< Edges by heads: written by attend(), read on the way back
};

struct AttentionGradients {
    const float* ofOutput;
    float* ofScores; ///< Edges by heads: written for receivers, read for senders
    float* ofReceivers;
    float* ofSenders;
};

/// Scores, softmax and weighted sum, without a temporary per edge and channel.
void attend(Rows senders, const Attention& attention, float* out);

/// Also adds these rows' share of the gradient of the attention vector to `ofVector`.
void attendBackToReceivers(Rows senders, const Attention& attention,
                           const AttentionGradients& gradients, float* ofVector);

/// Over the reversed graph; `edges` gives the forward position of each of its entries.
void attendBackToSenders(Rows receivers, const std::uint32_t* edges, const Attention& attention,
                         const AttentionGradients& gradients);

} // namespace juxta::cpu
