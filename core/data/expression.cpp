#include "core/data/expression.h"

#include <algorithm>
#include <cmath>

namespace juxta {

std::vector<float> Expression::valuesOf(std::uint32_t gene) const {
    std::vector<float> result(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        for (const Entry& entry : cells[cell]) {
            result[cell] += entry.gene == gene ? entry.value : 0;
        }
    }
    return result;
}

ValueKind detectValueKind(const Expression& expression) {
    // log2 of counts per million cannot pass 20.
    constexpr float largestLogarithm = 20;
    bool whole = true;
    float largest = 0;
    for (const auto& entry : expression.cells.values) {
        if (entry.value < 0) {
            return ValueKind::Scaled;
        }
        whole = whole && entry.value == std::floor(entry.value);
        largest = std::max(largest, entry.value);
    }
    if (whole) {
        return ValueKind::Counts;
    }
    return largest <= largestLogarithm ? ValueKind::Logged : ValueKind::Normalised;
}

std::string describe(ValueKind kind) {
    switch (kind) {
    case ValueKind::Counts:
        return "counts";
    case ValueKind::Normalised:
        return "normalised";
    case ValueKind::Logged:
        return "log-normalised";
    case ValueKind::Scaled:
        break;
    }
    return "scaled";
}

} // namespace juxta
