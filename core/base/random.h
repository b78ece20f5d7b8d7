#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace juxta {

/// A seeded source of random numbers.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    std::uint32_t below(std::size_t limit) {
        return std::uniform_int_distribution<std::uint32_t>(0, limit - 1)(engine_);
    }
    double uniform(double low = 0, double high = 1) {
        return std::uniform_real_distribution(low, high)(engine_);
    }
    double normal(double deviation = 1) { return deviation * normal_(engine_); }
    bool chance(double probability) { return uniform() < probability; }

    /// Shuffles `items` and keeps at most `count` of them.
    template <typename T>
    std::vector<T> pick(std::vector<T> items, std::size_t count) {
        count = std::min(count, items.size());
        for (std::size_t i = 0; i < count; ++i) {
            std::swap(items[i], items[i + below(items.size() - i)]);
        }
        items.resize(count);
        return items;
    }

    /// At most `wanted` different numbers below `limit`, in random order.
    std::vector<std::uint32_t> pickIndices(std::size_t limit, std::size_t wanted) {
        std::vector<std::uint32_t> all(limit);
        std::iota(all.begin(), all.end(), 0);
        return pick(std::move(all), wanted);
    }

    std::mt19937_64& engine() { return engine_; }

private:
    std::mt19937_64 engine_;
    std::normal_distribution<double> normal_;
};

/// A number in [0, 1) that depends only on its arguments (the SplitMix64 finaliser).
inline double hashToUnit(std::uint64_t seed, std::uint64_t key) {
    std::uint64_t bits = key + (seed + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

} // namespace juxta
