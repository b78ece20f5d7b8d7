#include "core/learn/lanes.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>
#include <vector>

namespace juxta::cpu {
namespace {

/// Enough to fill vectors with sums and exponentials, and few enough to stay in cache.
constexpr std::size_t rowsAtOnce = 64;
/// The powers of scores up to this size neither overflow nor vanish.
constexpr float safeScore = 40;

/// `atOnce` vectors of a row are held in registers: part of a head, or whole heads.
struct AnyShape {
    static constexpr std::size_t atOnce = 1;
    std::size_t heads;
    std::size_t channels;
};

template <typename Lanes, std::size_t Heads, std::size_t Channels>
struct FixedShape {
    static constexpr std::size_t atOnce =
        (Heads * Channels <= 6 * lanesIn<Lanes> ? Heads : 1) * Channels / lanesIn<Lanes>;
    static constexpr std::size_t heads = Heads;
    static constexpr std::size_t channels = Channels;
};

/// Calls `kernel<Lanes>(shape)`, with loops unrolled for Segger's default and published sizes.
template <typename Kernel>
void withShape(const Attention& a, const Kernel& kernel) {
    withLanes(a.channels, [&]<typename Lanes>() {
        if (a.heads == 2 && a.channels == 16) {
            kernel.template operator()<Lanes>(FixedShape<Lanes, 2, 16>());
        } else if (a.heads == 3 && a.channels == 32) {
            kernel.template operator()<Lanes>(FixedShape<Lanes, 3, 32>());
        } else {
            kernel.template operator()<Lanes>(AnyShape{a.heads, a.channels});
        }
    });
}

/// Calls `work` on a few rows at a time.
template <typename Work>
void inBlocks(const Rows rows, const Work& work) {
    for (std::size_t begin = rows.begin; begin < rows.end; begin += rowsAtOnce) {
        work(Rows{rows.offsets, rows.nodes, begin, std::min(rows.end, begin + rowsAtOnce)});
    }
}

/// `values`, scaled down where the LeakyReLU's input is negative.
template <typename Lanes>
Lanes leak(Lanes input, Lanes values) {
    return input > 0 ? values : values * leakySlope;
}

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

/// For each edge of the rows and each head, the sum of `term(sender, receiver, column)`.
template <typename Lanes, typename Shape, typename Term>
void sumByHead(Shape s, const Rows rows, const float* senders, const Table receivers, float* out,
               Term term) {
    const std::size_t width = s.heads * s.channels;
    LaneSums<Lanes> sums(out);
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
        const float* receiver = receivers.row(row, width);
        const std::size_t last = rows.offsets[row + 1];
        for (std::size_t edge = rows.offsets[row]; edge < last; ++edge) {
            const float* sender = senders + rows.nodes[edge] * width;
            const auto termAt = [&](std::size_t c) {
                return term(load<Lanes>(sender + c), load<Lanes>(receiver + c), c);
            };
#pragma GCC unroll 3
            for (std::size_t head = 0; head < s.heads; ++head) {
                Lanes terms = termAt(head * s.channels);
                for (std::size_t c = lanesIn<Lanes>; c < s.channels; c += lanesIn<Lanes>) {
                    terms += termAt(head * s.channels + c);
                }
                sums.add(terms);
            }
        }
    }
    sums.finish();
}

/// Calls `work(first, last)` for each row and head. Entries first, first + heads and so on below
/// last are theirs, in a list of edges by heads that starts with these rows.
template <typename Work>
void forEachSoftmax(const Rows rows, std::size_t heads, Work work) {
    const std::size_t start = rows.offsets[rows.begin];
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
        for (std::size_t head = 0; head < heads; ++head) {
            work((rows.offsets[row] - start) * heads + head,
                 (rows.offsets[row + 1] - start) * heads);
        }
    }
}

/// Replaces scores by numbers proportional to their softmax.
void exponentiate(const Rows rows, std::size_t heads, float* scores, std::size_t count) {
    unsigned unsafe = 0;
    for (std::size_t at = 0; at < count; ++at) {
        unsafe |= std::abs(scores[at]) > safeScore ? 1 : 0;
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
#pragma omp simd
    for (std::size_t at = 0; at < count; ++at) {
        scores[at] = exponential(scores[at]);
    }
}

void normalise(const Rows rows, std::size_t heads, float* powers) {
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

/// Replaces the gradients of the weights by those of the scores.
void backThroughSoftmax(const Rows rows, std::size_t heads, const float* weights, float* of) {
    forEachSoftmax(rows, heads, [=](std::size_t first, std::size_t last) {
        float mean = 0;
        for (std::size_t at = first; at < last; at += heads) {
            mean += weights[at] * of[at];
        }
        for (std::size_t at = first; at < last; at += heads) {
            of[at] = weights[at] * (of[at] - mean);
        }
    });
}

template <typename Lanes, typename Shape>
void backThroughScores(Shape s, const Rows rows, const Attention a, const AttentionGradients g,
                       float* ofVector) {
    constexpr std::size_t lanes = lanesIn<Lanes>;
    const std::size_t width = s.heads * s.channels;
    for (std::size_t c = 0; c < width; c += Shape::atOnce * lanes) {
        const float* ofScores = g.ofScores + c / s.channels;
        std::array<Lanes, Shape::atOnce> ofEntries{};
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            const float* receiver = a.receivers.row(row, width) + c;
            std::array<Lanes, Shape::atOnce> ofJoined{};
            for (std::size_t edge = rows.offsets[row]; edge < rows.offsets[row + 1]; ++edge) {
                const float* sender = a.senders + rows.nodes[edge] * width + c;
#pragma GCC unroll 8
                for (std::size_t v = 0; v < Shape::atOnce; ++v) {
                    const Lanes joined =
                        load<Lanes>(sender + v * lanes) + load<Lanes>(receiver + v * lanes);
                    const Lanes passed =
                        leak(joined, ofScores[edge * s.heads + v * lanes / s.channels] - Lanes{});
                    ofJoined[v] += passed;
                    ofEntries[v] += passed * joined;
                }
            }
#pragma GCC unroll 8
            for (std::size_t v = 0; v < Shape::atOnce; ++v) {
                store(g.ofReceivers + row * width + c + v * lanes,
                      ofJoined[v] * load<Lanes>(a.vector + c + v * lanes));
            }
        }
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Shape::atOnce; ++v) {
            store(ofVector + c + v * lanes, load<Lanes>(ofVector + c + v * lanes) + ofEntries[v]);
        }
    }
}

template <typename Lanes, typename Shape>
void backToSenders(Shape s, const Rows rows, const std::uint32_t* edges, const Attention a,
                   const AttentionGradients g) {
    constexpr std::size_t lanes = lanesIn<Lanes>;
    const std::size_t width = s.heads * s.channels;
    for (std::size_t c = 0; c < width; c += Shape::atOnce * lanes) {
        const std::size_t head = c / s.channels;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            const float* sender = a.senders + row * width + c;
            std::array<Lanes, Shape::atOnce> throughSum{};
            std::array<Lanes, Shape::atOnce> throughScore{};
            for (std::size_t entry = rows.offsets[row]; entry < rows.offsets[row + 1]; ++entry) {
                const float* receiver = a.receivers.row(rows.nodes[entry], width) + c;
                const float* ofOutput = g.ofOutput + rows.nodes[entry] * width + c;
#pragma GCC unroll 8
                for (std::size_t v = 0; v < Shape::atOnce; ++v) {
                    const std::size_t at = edges[entry] * s.heads + head + v * lanes / s.channels;
                    throughSum[v] += a.weights[at] * load<Lanes>(ofOutput + v * lanes);
                    throughScore[v] +=
                        leak(load<Lanes>(sender + v * lanes) + load<Lanes>(receiver + v * lanes),
                             g.ofScores[at] - Lanes{});
                }
            }
#pragma GCC unroll 8
            for (std::size_t v = 0; v < Shape::atOnce; ++v) {
                store(g.ofSenders + row * width + c + v * lanes,
                      throughSum[v] + throughScore[v] * load<Lanes>(a.vector + c + v * lanes));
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
            const std::size_t first = rows.offsets[rows.begin] * s.heads;
            const std::size_t count = rows.offsets[rows.end] * s.heads - first;
            scratch.resize(a.weights ? 0 : std::max(count, scratch.size()));
            float* weights = a.weights ? a.weights + first : scratch.data();
            sumByHead<Lanes>(s, rows, a.senders, a.receivers, weights,
                             [&](Lanes sender, Lanes receiver, std::size_t c) {
                                 const Lanes joined = sender + receiver;
                                 const Lanes leaked = joined * leakySlope;
                                 return load<Lanes>(a.vector + c) *
                                        (joined > leaked ? joined : leaked);
                             });
            exponentiate(rows, s.heads, weights, count);
            weightedMeans<Lanes>(s, rows, a.senders, weights, out);
            if (a.weights) {
                normalise(rows, s.heads, weights);
            }
        });
    });
}

void attendBackToReceivers(Rows senders, const Attention& attention,
                           const AttentionGradients& gradients, float* ofVector) {
    withShape(attention, [&]<typename Lanes>(auto s) {
        inBlocks(senders, [&](const Rows rows) {
            const std::size_t first = rows.offsets[rows.begin] * s.heads;
            sumByHead<Lanes>(
                s, rows, attention.senders, {.values = gradients.ofOutput},
                gradients.ofScores + first,
                [](Lanes sender, Lanes ofOutput, std::size_t) { return sender * ofOutput; });
            backThroughSoftmax(rows, s.heads, attention.weights + first,
                               gradients.ofScores + first);
            backThroughScores<Lanes>(s, rows, attention, gradients, ofVector);
        });
    });
}

void attendBackToSenders(Rows receivers, const std::uint32_t* edges, const Attention& attention,
                         const AttentionGradients& gradients) {
    withShape(attention, [&]<typename Lanes>(auto s) {
        inBlocks(receivers, [&](const Rows rows) {
            backToSenders<Lanes>(s, rows, edges, attention, gradients);
        });
    });
}

} // namespace juxta::cpu
