#pragma once

#include "core/base/text.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

namespace juxta {

/// Counts and rounded values are a few short texts over and over, and looking one up is several
/// times faster than parsing it again.
class NumberCache {
public:
    /// NaN for what is no number. Memory must be readable from the text up to `limit`.
    float operator()(std::string_view text, const char* limit) {
        static_assert(std::endian::native == std::endian::little);
        std::uint64_t key = 0;
        if (text.size() >= sizeof key || limit - std::to_address(text.begin()) < 8) {
            return parse(text);
        }
        std::memcpy(&key, std::to_address(text.begin()), sizeof key);
        key = (key & ((std::uint64_t{1} << 8 * text.size()) - 1)) << 8 | text.size();
        Known& known = known_[key * 0x9E3779B97F4A7C15 >> (64 - bits)];
        if (known.key != key) {
            known = {.key = key, .value = parse(text)};
        }
        return known.value;
    }

private:
    static constexpr int bits = 16;
    /// At first, the empty text.
    struct Known {
        std::uint64_t key = 0;
        float value = NAN;
    };

    static float parse(std::string_view text) {
        return static_cast<float>(parseNumber(text).value_or(NAN));
    }

    std::vector<Known> known_ = std::vector<Known>(1 << bits);
};

} // namespace juxta
