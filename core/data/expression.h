#pragma once

#include "core/data/ragged.h"

#include <cstdint>
#include <string>
#include <vector>

namespace juxta {

enum class ValueKind : std::uint8_t {
    Counts,     ///< Whole and non-negative
    Normalised, ///< Non-negative, on a linear scale
    Logged,     ///< Non-negative, and small enough to be logarithms
    Scaled      ///< Some are negative, as z-scores are
};

/// Cells by genes, without the zeros.
struct Expression {
    struct Entry {
        std::uint32_t gene = 0;
        float value = 0;
        bool operator==(const Entry&) const = default;
    };

    std::vector<std::string> genes;
    Ragged<Entry> cells;
    ValueKind kind = ValueKind::Counts;

    /// One gene's value in every cell.
    [[nodiscard]] std::vector<float> valuesOf(std::uint32_t gene) const;
};

ValueKind detectValueKind(const Expression& expression);
std::string describe(ValueKind kind);

} // namespace juxta
