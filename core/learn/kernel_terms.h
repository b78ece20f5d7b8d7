#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __CUDACC__
#define JUXTA_ANY_DEVICE __host__ __device__
#else
#define JUXTA_ANY_DEVICE
#endif

/// The operands and the arithmetic that the CPU's kernels and the GPU's share. A `Value` is one
/// float on the GPU and a vector of them on the CPU.
namespace juxta::kernel {

constexpr float leakySlope = 0.2F;

/// Rows [begin, end) of a CSR graph.
struct Rows {
    const std::size_t* offsets;
    const std::uint32_t* nodes;
    std::size_t begin;
    std::size_t end;
};

/// A matrix whose row i is row `rows[i]` of `values`, or without `rows` row i.
struct Table {
    const float* values;
    const std::int64_t* rows = nullptr;

    [[nodiscard]] JUXTA_ANY_DEVICE const float* row(std::size_t i, std::size_t width) const {
        return values + (rows ? rows[i] : i) * width;
    }
};

struct Attention {
    std::size_t heads;
    std::size_t channels; ///< Per head
    const float* senders;
    Table receivers;
    const float* vector;
    float* weights; ///< Edges by heads: written by attend() unless null, read on the way back
};

struct AttentionGradients {
    const float* ofOutput;
    float* ofScores;    ///< Edges by heads: written for receivers, read for senders
    float* ofReceivers; ///< A row per row of the graph
    float* ofSenders;
};

/// A channel's part of the score of an edge. `joined` is its sender plus its receiver.
template <typename Value>
JUXTA_ANY_DEVICE Value scoreTerm(Value joined, Value vector) {
    const Value leaked = joined * leakySlope;
    return vector * (joined > leaked ? joined : leaked);
}

/// Times `vector` this is the gradient of `joined`, and times `joined` that of `vector`.
template <typename Value>
JUXTA_ANY_DEVICE Value backThroughScore(Value joined, float ofScore) {
    // Unlike adding to zero, subtracting zero compiles to a plain broadcast.
    const Value whole = ofScore - Value{};
    return joined > 0 ? whole : whole * leakySlope;
}

/// The gradient of a score. `mean` is that of the node's weights, weighted by them.
JUXTA_ANY_DEVICE inline float backThroughWeight(float weight, float ofWeight, float mean) {
    return weight * (ofWeight - mean);
}

} // namespace juxta::kernel
