#pragma once

// What the forward and backward kernels of attention share.

#include "core/learn/lanes.h"

#include <algorithm>
#include <span>

namespace juxta::cpu {

/// Enough to fill vectors with sums and exponentials, and few enough to stay in cache.
constexpr std::size_t rowsAtOnce = 64;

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

/// The part of a list of edges by heads that belongs to these rows.
inline std::span<float> entriesOf(const Rows& rows, std::size_t heads, float* all) {
    return {all + rows.offsets[rows.begin] * heads, all + rows.offsets[rows.end] * heads};
}

/// The node of an edge far enough ahead that its row can be fetched before it is needed.
inline std::size_t nodeAhead(const Rows& rows, std::size_t edge, std::size_t edgesEnd) {
    return rows.nodes[std::min(edge + 32, edgesEnd - 1)];
}

inline void prefetch(const float* values, std::size_t count) {
    constexpr std::size_t floatsPerCacheLine = 16;
    for (std::size_t at = 0; at < count; at += floatsPerCacheLine) {
        __builtin_prefetch(values + at);
    }
}

/// For each edge of the rows and each head, the sum of `term(sender, receiver, column)`.
template <typename Lanes, typename Shape, typename Term>
void sumByHead(Shape s, const Rows rows, const float* senders, const Table receivers,
               std::span<float> out, Term term) {
    const std::size_t width = s.heads * s.channels;
    const std::size_t edgesEnd = rows.offsets[rows.end];
    LaneSums<Lanes> sums(out.data());
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
        const float* receiver = receivers.row(row, width);
        const std::size_t last = rows.offsets[row + 1];
        for (std::size_t edge = rows.offsets[row]; edge < last; ++edge) {
            const float* sender = senders + rows.nodes[edge] * width;
            prefetch(senders + nodeAhead(rows, edge, edgesEnd) * width, width);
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

} // namespace juxta::cpu
