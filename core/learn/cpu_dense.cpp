#include "core/learn/lanes.h"

#include <algorithm>

namespace juxta::cpu {
namespace {

/// `Height` rows by `Vectors` vectors of the product, held in registers.
template <typename Lanes, std::size_t Height, std::size_t Vectors>
void multiplyBlock(const Product& p, std::size_t row, std::size_t column) {
    constexpr std::size_t lanes = lanesIn<Lanes>;
    std::array<Lanes, Height * Vectors> sums;
#pragma GCC unroll 24
    for (std::size_t i = 0; i < sums.size(); ++i) {
        __builtin_prefetch(p.out + (row + i / Vectors) * p.columns + column + i % Vectors * lanes,
                           1);
        const std::size_t at = (row + i / Vectors) * p.startRowStep + column + i % Vectors * lanes;
        sums[i] = p.start ? load<Lanes>(p.start + at) : Lanes{};
    }
    // The processor does not foresee the next block of `left`, so it is fetched bit by bit.
    const float* next = p.left + std::min(row + Height, p.rows - Height) * p.leftRowStep;
    const std::size_t nextStep =
        p.leftRowStep == p.inner && p.leftInnerStep == 1 ? Height : p.leftInnerStep;
    for (std::size_t k = 0; k < p.inner; ++k) {
        __builtin_prefetch(next + k * nextStep);
        const float* left = p.left + row * p.leftRowStep + k * p.leftInnerStep;
        const float* right = p.right + k * p.columns + column;
#pragma GCC unroll 24
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] += left[i / Vectors * p.leftRowStep] * load<Lanes>(right + i % Vectors * lanes);
        }
    }
#pragma GCC unroll 24
    for (std::size_t i = 0; i < sums.size(); ++i) {
        store(p.out + (row + i / Vectors) * p.columns + column + i % Vectors * lanes, sums[i]);
    }
}

template <typename Lanes, std::size_t Vectors>
void multiplyColumns(const Product p, std::size_t column) {
    // Three quarters of the registers hold sums: AVX-512 has 32, and the others 16.
    constexpr std::size_t sumCount = lanesIn<Lanes> == 16 ? 24 : 12;
    constexpr std::size_t height = std::min<std::size_t>(8, sumCount / Vectors);
    std::size_t row = 0;
    for (; row + height <= p.rows; row += height) {
        multiplyBlock<Lanes, height, Vectors>(p, row, column);
    }
    for (; row < p.rows; ++row) {
        multiplyBlock<Lanes, 1, Vectors>(p, row, column);
    }
}

} // namespace

void multiply(const Product& product) {
    withLanes(product.columns, [&]<typename Lanes>() {
        constexpr std::size_t lanes = lanesIn<Lanes>;
        for (std::size_t column = 0; column < product.columns;) {
            // Four vectors go as two and two, since a block of one waits for its loads.
            const std::size_t remaining = (product.columns - column) / lanes;
            if (remaining == 1) {
                multiplyColumns<Lanes, 1>(product, column);
                column += lanes;
            } else if (remaining == 2 || remaining == 4) {
                multiplyColumns<Lanes, 2>(product, column);
                column += 2 * lanes;
            } else {
                multiplyColumns<Lanes, 3>(product, column);
                column += 3 * lanes;
            }
        }
    });
}

} // namespace juxta::cpu
