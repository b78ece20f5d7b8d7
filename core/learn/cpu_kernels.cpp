#include "core/learn/lanes.h"

#include <algorithm>
#include <atomic>

namespace juxta::cpu {
namespace {

std::atomic<std::size_t> laneLimit = 0;

std::size_t lanesOfProcessor() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("x86-64-v4")) {
        return 16;
    }
    if (__builtin_cpu_supports("x86-64-v3")) {
        return 8;
    }
#endif
    return 4;
}

/// The first `Vectors` vectors of one row, held in registers.
template <typename Lanes, std::size_t Vectors>
void propagateBlock(const Rows& rows, std::size_t row, const float* scale, float selfWeight,
                    std::size_t width, const float* in, float* out) {
    constexpr std::size_t lanes = lanesIn<Lanes>;
    std::array<Lanes, Vectors> sums;
    for (std::size_t v = 0; v < Vectors; ++v) {
        sums[v] = selfWeight * scale[row] * load<Lanes>(in + row * width + v * lanes);
    }
    for (std::size_t edge = rows.offsets[row]; edge < rows.offsets[row + 1]; ++edge) {
        const std::size_t node = rows.nodes[edge];
        for (std::size_t v = 0; v < Vectors; ++v) {
            sums[v] += scale[node] * load<Lanes>(in + node * width + v * lanes);
        }
    }
    for (std::size_t v = 0; v < Vectors; ++v) {
        store(out + row * width + v * lanes, sums[v] * scale[row]);
    }
}

/// Stores `combine(other, first + second)` for each vector of the rows.
template <typename Lanes, typename Combine>
void overTerms(Table other, Rectified terms, std::size_t begin, std::size_t end, float* out,
               Combine combine) {
    const std::size_t width = terms.width;
    for (std::size_t row = begin; row < end; ++row) {
        const float* others = other.row(row, width);
        const float* second = terms.second.values ? terms.second.row(row, width) : nullptr;
        for (std::size_t c = 0; c < width; c += lanesIn<Lanes>) {
            auto sum = load<Lanes>(terms.first + row * width + c);
            if (second) {
                sum += load<Lanes>(second + c);
            }
            store(out + row * width + c, combine(load<Lanes>(others + c), sum));
        }
    }
}

} // namespace

std::size_t availableLanes() {
    static const std::size_t most = lanesOfProcessor();
    const std::size_t limit = laneLimit;
    return limit == 0 ? most : std::min(limit, most);
}

void limitLanes(std::size_t most) {
    laneLimit = most;
}

void propagate(Rows rows, const float* scale, float selfWeight, std::size_t width, const float* in,
               float* out) {
    withLanes(width, [=]<typename Lanes>() {
        constexpr std::size_t lanes = lanesIn<Lanes>;
        constexpr std::size_t many = lanes == 16 ? 4 : 8;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            std::size_t c = 0;
            for (; c + many * lanes <= width; c += many * lanes) {
                propagateBlock<Lanes, many>(rows, row, scale, selfWeight, width, in + c, out + c);
            }
            for (; c + 2 * lanes <= width; c += 2 * lanes) {
                propagateBlock<Lanes, 2>(rows, row, scale, selfWeight, width, in + c, out + c);
            }
            if (c < width) {
                propagateBlock<Lanes, 1>(rows, row, scale, selfWeight, width, in + c, out + c);
            }
        }
    });
}

void copyRows(Table in, std::size_t begin, std::size_t end, std::size_t width, float* out) {
    for (std::size_t row = begin; row < end; ++row) {
        std::copy_n(in.row(row, width), width, out + row * width);
    }
}

void addToRows(const float* in, const std::int64_t* rows, std::size_t count, std::size_t width,
               float* out) {
    withLanes(width, [=]<typename Lanes>() {
        for (std::size_t row = 0; row < count; ++row) {
            float* to = out + rows[row] * width;
            for (std::size_t c = 0; c < width; c += lanesIn<Lanes>) {
                store(to + c, load<Lanes>(to + c) + load<Lanes>(in + row * width + c));
            }
        }
    });
}

void addRectified(Table base, Rectified terms, std::size_t begin, std::size_t end, float* out) {
    withLanes(terms.width, [=]<typename Lanes>() {
        // Written so that NaN passes, and training can tell that it has diverged.
        overTerms<Lanes>(base, terms, begin, end, out,
                         [](Lanes to, Lanes sum) { return to + (sum < 0 ? Lanes{} : sum); });
    });
}

void rectifyBack(const float* ofOutput, Rectified terms, std::size_t begin, std::size_t end,
                 float* ofTerms) {
    withLanes(terms.width, [=]<typename Lanes>() {
        overTerms<Lanes>({.values = ofOutput}, terms, begin, end, ofTerms,
                         [](Lanes gradient, Lanes sum) { return sum > 0 ? gradient : Lanes{}; });
    });
}

} // namespace juxta::cpu
