#include "core/learn/attention_loops.h"

namespace juxta::cpu {
namespace {

/// Replaces the gradients of the weights by those of the scores.
void backThroughSoftmax(const Rows rows, std::size_t heads, std::span<const float> weights,
                        std::span<float> of) {
    forEachSoftmax(rows, heads, [=](std::size_t first, std::size_t last) {
        float mean = 0;
        for (std::size_t at = first; at < last; at += heads) {
            mean += weights[at] * of[at];
        }
        for (std::size_t at = first; at < last; at += heads) {
            of[at] = kernel::backThroughWeight(weights[at], of[at], mean);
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
                    const Lanes passed = kernel::backThroughScore(
                        joined, ofScores[edge * s.heads + v * lanes / s.channels]);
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
    const std::size_t edgesEnd = rows.offsets[rows.end];
    for (std::size_t c = 0; c < width; c += Shape::atOnce * lanes) {
        const std::size_t head = c / s.channels;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            const float* sender = a.senders + row * width + c;
            std::array<Lanes, Shape::atOnce> throughSum{};
            std::array<Lanes, Shape::atOnce> throughScore{};
            for (std::size_t entry = rows.offsets[row]; entry < rows.offsets[row + 1]; ++entry) {
                const std::size_t ahead = nodeAhead(rows, entry, edgesEnd);
                prefetch(a.receivers.row(ahead, width) + c, Shape::atOnce * lanes);
                prefetch(g.ofOutput + ahead * width + c, Shape::atOnce * lanes);
                const float* receiver = a.receivers.row(rows.nodes[entry], width) + c;
                const float* ofOutput = g.ofOutput + rows.nodes[entry] * width + c;
#pragma GCC unroll 8
                for (std::size_t v = 0; v < Shape::atOnce; ++v) {
                    const std::size_t at = edges[entry] * s.heads + head + v * lanes / s.channels;
                    throughSum[v] += a.weights[at] * load<Lanes>(ofOutput + v * lanes);
                    throughScore[v] += kernel::backThroughScore(
                        load<Lanes>(sender + v * lanes) + load<Lanes>(receiver + v * lanes),
                        g.ofScores[at]);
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

void attendBackToReceivers(Rows senders, const Attention& attention,
                           const AttentionGradients& gradients, float* ofVector) {
    withShape(attention, [&]<typename Lanes>(auto s) {
        inBlocks(senders, [&](const Rows rows) {
            const std::span<float> ofScores = entriesOf(rows, s.heads, gradients.ofScores);
            sumByHead<Lanes>(
                s, rows, attention.senders, {.values = gradients.ofOutput}, ofScores,
                [](Lanes sender, Lanes ofOutput, std::size_t) { return sender * ofOutput; });
            backThroughSoftmax(rows, s.heads, entriesOf(rows, s.heads, attention.weights),
                               ofScores);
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
