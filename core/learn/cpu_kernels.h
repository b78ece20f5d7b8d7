#pragma once

#include "core/learn/kernel_terms.h"

/// The arithmetic of the networks on the CPU. No kernel writes outside the rows that it is given,
/// so ranges can run in parallel and results do not depend on threads.
namespace juxta::cpu {

using kernel::Attention;
using kernel::AttentionGradients;
using kernel::Rows;
using kernel::Table;

/// Row widths, and the channels of an attention head, must be multiples of this.
constexpr std::size_t widthStep = 8;

/// The floats in the longest vector that the kernels use on this processor: 4, 8 or 16.
std::size_t availableLanes();
/// Makes the kernels run as on a processor with shorter vectors. Zero lifts the limit.
void limitLanes(std::size_t most);

/// out_i = scale_i * (selfWeight * scale_i * in_i + sum over neighbours j of scale_j * in_j)
void propagate(Rows rows, const float* scale, float selfWeight, std::size_t width, const float* in,
               float* out);

/// out_i = in_i, for i in [begin, end)
void copyRows(Table in, std::size_t begin, std::size_t end, std::size_t width, float* out);

/// Adds row i of `in` to row `rows[i]` of `out`, so it cannot be split into ranges.
void addToRows(const float* in, const std::int64_t* rows, std::size_t count, std::size_t width,
               float* out);

/// Two matrices whose sum passes through a ReLU.
struct Rectified {
    const float* first;
    Table second; ///< Zero without values
    std::size_t width;
};

/// out_i = base_i + ReLU(first_i + second_i), for i in [begin, end)
void addRectified(Table base, Rectified terms, std::size_t begin, std::size_t end, float* out);
void rectifyBack(const float* ofOutput, Rectified terms, std::size_t begin, std::size_t end,
                 float* ofTerms);

/// out = start + left * right. A step is the distance in floats from one entry to the next.
struct Product {
    std::size_t rows;
    std::size_t inner;
    std::size_t columns;
    const float* left;
    std::size_t leftRowStep;
    std::size_t leftInnerStep;
    const float* right;
    const float* start;       ///< Zero if null, and may be `out`
    std::size_t startRowStep; ///< Zero for a bias
    float* out;
};

/// For a `right` of the size of a layer's weights, which stays in cache without being packed.
void multiply(const Product& product);

/// Scores, softmax and weighted sum, without a temporary per edge and channel.
void attend(Rows senders, const Attention& attention, float* out);

/// Also adds these rows' share of the gradient of the attention vector to `ofVector`.
void attendBackToReceivers(Rows senders, const Attention& attention,
                           const AttentionGradients& gradients, float* ofVector);

/// Over the reversed graph; `edges` gives the forward position of each of its entries.
void attendBackToSenders(Rows receivers, const std::uint32_t* edges, const Attention& attention,
                         const AttentionGradients& gradients);

} // namespace juxta::cpu
