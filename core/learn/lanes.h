#pragma once

// For the sources of the CPU kernels only: they are written once, for vectors of any length.

#include "core/learn/cpu_kernels.h"

#include <array>
#include <cstring>
#include <utility>

namespace juxta::cpu {

using Lanes4 = float __attribute__((vector_size(4 * sizeof(float))));
using Lanes8 = float __attribute__((vector_size(8 * sizeof(float))));
using Lanes16 = float __attribute__((vector_size(16 * sizeof(float))));

template <typename Lanes>
constexpr std::size_t lanesIn = sizeof(Lanes) / sizeof(float);

template <typename Lanes>
Lanes load(const float* from) {
    Lanes lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

template <typename Lanes>
void store(float* to, Lanes lanes) {
    std::memcpy(to, &lanes, sizeof lanes);
}

/// Writes the sum of each vector that it is given to consecutive floats. Summing as many vectors
/// together as they have lanes takes a third of the shuffles of summing each alone.
template <typename Lanes>
class LaneSums {
public:
    explicit LaneSums(float* out) : out_(out) {}

    void add(Lanes terms) {
        pending_[count_++] = terms;
        if (count_ == lanes) {
            store(out_, fold<0, lanes>());
            out_ += lanes;
            count_ = 0;
        }
    }

    void finish() {
        const Lanes sums = fold<0, lanes>();
        if (count_ > 0) {
            std::memcpy(out_, &sums, count_ * sizeof(float));
        }
    }

private:
    static constexpr std::size_t lanes = lanesIn<Lanes>;

    template <std::size_t... Lane>
    static Lanes addPairs(Lanes a, Lanes b, std::index_sequence<Lane...> /*lanes*/) {
        return __builtin_shufflevector(a, b, (2 * Lane)...) +
               __builtin_shufflevector(a, b, (2 * Lane + 1)...);
    }

    template <std::size_t First, std::size_t Count>
    [[nodiscard]] Lanes fold() const {
        if constexpr (Count == 1) {
            return pending_[First];
        } else {
            return addPairs(fold<First, Count / 2>(), fold<First + Count / 2, Count / 2>(),
                            std::make_index_sequence<lanes>());
        }
    }

    std::array<Lanes, lanes> pending_{};
    std::size_t count_ = 0;
    float* out_;
};

// Flattened, so that all that a kernel calls is compiled for the same instruction set.
#ifdef __x86_64__
template <typename Kernel>
[[gnu::flatten,
  gnu::target("avx512f,avx512vl,avx512dq,avx512bw,fma")]] void runWithAvx512(const Kernel& kernel) {
    kernel.template operator()<Lanes16>();
}

template <typename Kernel>
[[gnu::flatten, gnu::target("avx2,fma")]] void runWithAvx2(const Kernel& kernel) {
    kernel.template operator()<Lanes8>();
}
#endif

template <typename Kernel>
[[gnu::flatten]] void runPortably(const Kernel& kernel) {
    kernel.template operator()<Lanes4>();
}

/// Calls `kernel<Lanes>()` with the longest vector of this processor that divides `width`.
template <typename Kernel>
void withLanes([[maybe_unused]] std::size_t width, const Kernel& kernel) {
#ifdef __x86_64__
    if (availableLanes() >= 16 && width % 16 == 0) {
        runWithAvx512(kernel);
        return;
    }
    if (availableLanes() >= 8) {
        runWithAvx2(kernel);
        return;
    }
#endif
    runPortably(kernel);
}

} // namespace juxta::cpu
