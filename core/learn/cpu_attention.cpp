#include "core/learn/attention_loops.h"

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

namespace juxta::cpu {
namespace {

/// The powers of scores up to this size neither overflow nor vanish.
constexpr float safeScore = 40;

/// exp(x) for x <= safeScore, to a relative 3e-6, in a form that vectorises.
float exponential(float x) {
    constexpr float ln2 = std::numbers::ln2_v<float>;
    x = x < -60 ? -60 : x;
    const auto exponent = static_cast<std::int32_t>(x * (1 / ln2) + 127.5F);
    const float r = x - static_cast<float>(exponent - 127) * ln2;
    const float series =
        1 + r * (1 + r * (1.0F / 2 +
                          r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720))))));
    return series * std::bit_cast<float>(exponent << 23);
}

/// Replaces scores by numbers proportional to their softmax.
void exponentiate(const Rows rows, std::size_t heads, std::span<float> scores) {
    unsigned unsafe = 0;
    for (const float score : scores) {
        unsafe |= std::abs(score) > safeScore ? 1 : 0;
    }
    if (unsafe != 0) {
        forEachSoftmax(rows, heads, [=](std::size_t first, std::size_t last) {
            float largest = std::numeric_limits<float>::lowest();
            for (std::size_t at = first; at < last; at += heads) {
                largest = std::max(largest, scores[at]);
            }
            for (std::size_t at = first; at < last; at += heads) {
                scores[at] -= largest;
            }
        });
    }
    for (float& score : scores) {
        score = exponential(score);
    }
}

void normalise(const Rows rows, std::size_t heads, std::span<float> powers) {
    forEachSoftmax(rows, heads, [=](std::size_t first, std::size_t last) {
        float total = 0;
        for (std::size_t at = first; at < last; at += heads) {
            total += powers[at];
        }
        const float share = 1 / total;
        for (std::size_t at = first; at < last; at += heads) {
            powers[at] *= share;
        }
    });
}

template <typename Lanes, typename Shape>
void weightedMeans(Shape s, const Rows rows, const float* senders, const float* powers,
                   float* out) {
    constexpr std::size_t lanes = lanesIn<Lanes>;
    const std::size_t width = s.heads * s.channels;
    const std::size_t start = rows.offsets[rows.begin];
    for (std::size_t c = 0; c < width; c += Shape::atOnce * lanes) {
        const float* ofHead = powers + c / s.channels;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            std::array<Lanes, Shape::atOnce> sums{};
            std::array<float, Shape::atOnce> totals{};
            for (std::size_t edge = rows.offsets[row]; edge < rows.offsets[row + 1]; ++edge) {
                const float* sender = senders + rows.nodes[edge] * width + c;
#pragma GCC unroll 8
                for (std::size_t v = 0; v < Shape::atOnce; ++v) {
                    const float power = ofHead[(edge - start) * s.heads + v * lanes / s.channels];
                    sums[v] += power * load<Lanes>(sender + v * lanes);
                    totals[v] += power;
                }
            }
#pragma GCC unroll 8
            for (std::size_t v = 0; v < Shape::atOnce; ++v) {
                store(out + row * width + c + v * lanes,
                      sums[v] * (totals[v] == 0 ? 0 : 1 / totals[v]));
            }
        }
    }
}

} // namespace

void attend(Rows senders, const Attention& attention, float* out) {
    withShape(attention, [&]<typename Lanes>(auto s) {
        const Attention a = attention;
        std::vector<float> scratch;
        inBlocks(senders, [&](const Rows rows) {
            if (!a.weights) {
                scratch.resize((rows.offsets[rows.end] - rows.offsets[rows.begin]) * s.heads);
            }
            const std::span<float> weights =
                a.weights ? entriesOf(rows, s.heads, a.weights) : std::span(scratch);
            sumByHead<Lanes>(s, rows, a.senders, a.receivers, weights,
                             [&](Lanes sender, Lanes receiver, std::size_t c) {
                                 return kernel::scoreTerm(sender + receiver,
                                                          load<Lanes>(a.vector + c));
                             });
            exponentiate(rows, s.heads, weights);
            weightedMeans<Lanes>(s, rows, a.senders, weights.data(), out);
            if (a.weights) {
                normalise(rows, s.heads, weights);
            }
        });
    });
}

} // namespace juxta::cpu
