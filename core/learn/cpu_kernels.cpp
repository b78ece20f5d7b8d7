#include "core/learn/cpu_kernels.h"

#include "core/learn/vectorise.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <numbers>

namespace juxta::cpu {
namespace {

using Lanes = float __attribute__((vector_size(laneCount * sizeof(float))));

// Inlined by force, so that each is compiled for the instruction set of its caller.
#define JUXTA_INLINE [[gnu::always_inline]] inline

JUXTA_INLINE Lanes load(const float* from) {
    Lanes lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

JUXTA_INLINE void store(float* to, Lanes lanes) {
    std::memcpy(to, &lanes, sizeof lanes);
}

JUXTA_INLINE float sum(Lanes lanes) {
    const auto half = __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3) +
                      __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7);
    const auto quarter = half + __builtin_shufflevector(half, half, 2, 3, 0, 1);
    return quarter[0] + quarter[1];
}

/// `values`, scaled down where the LeakyReLU's input is negative.
JUXTA_INLINE Lanes leak(Lanes input, Lanes values) {
    return input > 0 ? values : values * leakySlope;
}

/// exp(x) for x <= 0, to a relative 1e-6, in a form that vectorises.
JUXTA_INLINE float exponential(float x) {
    constexpr float ln2 = std::numbers::ln2_v<float>;
    x = x < -60 ? -60 : x;
    const auto power = static_cast<std::int32_t>(x * (1 / ln2) - 0.5F);
    const float r = x - static_cast<float>(power) * ln2;
    const float series =
        1 + r * (1 + r * (1.0F / 2 +
                          r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720))))));
    return series * std::bit_cast<float>((power + 127) << 23);
}

/// Scores less their largest, for one receiver.
JUXTA_INLINE void scoreRow(const Rows& rows, const Attention& a, std::size_t row) {
    const std::size_t width = a.heads * a.channels;
    const float* receiver = a.receivers + row * width;
    for (std::size_t head = 0; head < a.heads; ++head) {
        float largest = std::numeric_limits<float>::lowest();
        for (std::size_t edge = rows.offsets[row]; edge < rows.offsets[row + 1]; ++edge) {
            const float* sender = a.senders + rows.nodes[edge] * width;
            Lanes terms{};
            for (std::size_t c = head * a.channels; c < (head + 1) * a.channels; c += laneCount) {
                const Lanes joined = load(sender + c) + load(receiver + c);
                terms += load(a.vector + c) * leak(joined, joined);
            }
            const float score = sum(terms);
            a.weights[edge * a.heads + head] = score;
            largest = std::max(largest, score);
        }
        for (std::size_t edge = rows.offsets[row]; edge < rows.offsets[row + 1]; ++edge) {
            a.weights[edge * a.heads + head] -= largest;
        }
    }
}

JUXTA_INLINE void sumRow(const Rows& rows, const Attention& a, std::size_t row, float* out) {
    const std::size_t width = a.heads * a.channels;
    const std::size_t first = rows.offsets[row];
    const std::size_t last = rows.offsets[row + 1];
    for (std::size_t head = 0; head < a.heads; ++head) {
        float total = 0;
        for (std::size_t edge = first; edge < last; ++edge) {
            total += a.weights[edge * a.heads + head];
        }
        const float share = first == last ? 0 : 1 / total;
        for (std::size_t edge = first; edge < last; ++edge) {
            a.weights[edge * a.heads + head] *= share;
        }
        for (std::size_t c = head * a.channels; c < (head + 1) * a.channels; c += laneCount) {
            Lanes message{};
            for (std::size_t edge = first; edge < last; ++edge) {
                message += a.weights[edge * a.heads + head] *
                           load(a.senders + rows.nodes[edge] * width + c);
            }
            store(out + row * width + c, message);
        }
    }
}

/// Takes the gradient back through the weighted sum and the softmax of one head.
JUXTA_INLINE void scoreGradients(const Rows& rows, const Attention& a, const AttentionGradients& g,
                                 std::size_t row, std::size_t head) {
    const std::size_t width = a.heads * a.channels;
    float mean = 0;
    for (std::size_t edge = rows.offsets[row]; edge < rows.offsets[row + 1]; ++edge) {
        Lanes terms{};
        for (std::size_t c = head * a.channels; c < (head + 1) * a.channels; c += laneCount) {
            terms +=
                load(g.ofOutput + row * width + c) * load(a.senders + rows.nodes[edge] * width + c);
        }
        const float ofWeight = sum(terms);
        g.ofScores[edge * a.heads + head] = ofWeight;
        mean += ofWeight * a.weights[edge * a.heads + head];
    }
    for (std::size_t edge = rows.offsets[row]; edge < rows.offsets[row + 1]; ++edge) {
        const std::size_t at = edge * a.heads + head;
        g.ofScores[at] = a.weights[at] * (g.ofScores[at] - mean);
    }
}

/// Columns [column, column + Vectors * laneCount) of one row, held in registers.
template <std::size_t Vectors>
JUXTA_INLINE void propagateBlock(const Rows& rows, std::size_t row, const float* scale,
                                 float selfWeight, std::size_t width, const float* in, float* out) {
    Lanes sums[Vectors]; // NOLINT(modernize-avoid-c-arrays): std::array drops the vector attribute
    for (std::size_t v = 0; v < Vectors; ++v) {
        sums[v] = selfWeight * scale[row] * load(in + row * width + v * laneCount);
    }
    for (std::size_t edge = rows.offsets[row]; edge < rows.offsets[row + 1]; ++edge) {
        const std::size_t node = rows.nodes[edge];
        for (std::size_t v = 0; v < Vectors; ++v) {
            sums[v] += scale[node] * load(in + node * width + v * laneCount);
        }
    }
    for (std::size_t v = 0; v < Vectors; ++v) {
        store(out + row * width + v * laneCount, sums[v] * scale[row]);
    }
}

} // namespace

JUXTA_VECTORISED void propagate(Rows rows, const float* scale, float selfWeight, std::size_t width,
                                const float* in, float* out) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
        std::size_t c = 0;
        for (; c + 8 * laneCount <= width; c += 8 * laneCount) {
            propagateBlock<8>(rows, row, scale, selfWeight, width, in + c, out + c);
        }
        for (; c + 2 * laneCount <= width; c += 2 * laneCount) {
            propagateBlock<2>(rows, row, scale, selfWeight, width, in + c, out + c);
        }
        if (c < width) {
            propagateBlock<1>(rows, row, scale, selfWeight, width, in + c, out + c);
        }
    }
}

JUXTA_VECTORISED void attend(Rows senders, const Attention& attention, float* out) {
    // A few rows at a time: enough to fill vectors with exponentials, few enough to stay in cache.
    constexpr std::size_t rowsAtOnce = 32;
    const Attention a = attention;
    for (std::size_t begin = senders.begin; begin < senders.end; begin += rowsAtOnce) {
        const std::size_t end = std::min(senders.end, begin + rowsAtOnce);
        for (std::size_t row = begin; row < end; ++row) {
            scoreRow(senders, a, row);
        }
        const std::size_t last = senders.offsets[end] * a.heads;
#pragma omp simd
        for (std::size_t at = senders.offsets[begin] * a.heads; at < last; ++at) {
            a.weights[at] = exponential(a.weights[at]);
        }
        for (std::size_t row = begin; row < end; ++row) {
            sumRow(senders, a, row, out);
        }
    }
}

JUXTA_VECTORISED void attendBackToReceivers(Rows senders, const Attention& attention,
                                            const AttentionGradients& gradients, float* ofVector) {
    const Attention a = attention;
    const AttentionGradients g = gradients;
    const std::size_t width = a.heads * a.channels;
    for (std::size_t row = senders.begin; row < senders.end; ++row) {
        for (std::size_t head = 0; head < a.heads; ++head) {
            scoreGradients(senders, a, g, row, head);
            for (std::size_t c = head * a.channels; c < (head + 1) * a.channels; c += laneCount) {
                const Lanes receiver = load(a.receivers + row * width + c);
                Lanes ofJoined{};
                Lanes ofEntries{};
                for (std::size_t edge = senders.offsets[row]; edge < senders.offsets[row + 1];
                     ++edge) {
                    const Lanes joined =
                        load(a.senders + senders.nodes[edge] * width + c) + receiver;
                    const Lanes passed = leak(joined, Lanes{} + g.ofScores[edge * a.heads + head]);
                    ofJoined += passed;
                    ofEntries += passed * joined;
                }
                store(g.ofReceivers + row * width + c, ofJoined * load(a.vector + c));
                store(ofVector + c, load(ofVector + c) + ofEntries);
            }
        }
    }
}

JUXTA_VECTORISED void attendBackToSenders(Rows receivers, const std::uint32_t* edges,
                                          const Attention& attention,
                                          const AttentionGradients& gradients) {
    const Attention a = attention;
    const AttentionGradients g = gradients;
    const std::size_t width = a.heads * a.channels;
    for (std::size_t row = receivers.begin; row < receivers.end; ++row) {
        for (std::size_t head = 0; head < a.heads; ++head) {
            for (std::size_t c = head * a.channels; c < (head + 1) * a.channels; c += laneCount) {
                const Lanes sender = load(a.senders + row * width + c);
                Lanes throughSum{};
                Lanes throughScore{};
                for (std::size_t entry = receivers.offsets[row]; entry < receivers.offsets[row + 1];
                     ++entry) {
                    const std::size_t place = receivers.nodes[entry] * width + c;
                    const std::size_t at = edges[entry] * a.heads + head;
                    throughSum += a.weights[at] * load(g.ofOutput + place);
                    throughScore +=
                        leak(sender + load(a.receivers + place), Lanes{} + g.ofScores[at]);
                }
                store(g.ofSenders + row * width + c,
                      throughSum + throughScore * load(a.vector + c));
            }
        }
    }
}

} // namespace juxta::cpu
