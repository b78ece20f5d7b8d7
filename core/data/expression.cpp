#include "core/data/expression.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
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
    const std::span<const Expression::Entry> entries = expression.cells.values;
    std::atomic<bool> negative = false;
    std::atomic<bool> fractional = false;
    std::atomic<bool> large = false;
    parallelRanges(entries.size(), 1 << 15, [&](std::size_t begin, std::size_t end) {
        const auto look = [&](std::atomic<bool>& found, const auto& test) {
            if (!found && std::ranges::count_if(entries.subspan(begin, end - begin), test,
                                                &Expression::Entry::value) > 0) {
                found = true;
            }
        };
        look(negative, [](float value) { return value < 0; });
        look(fractional, [](float value) { return value != std::floor(value); });
        look(large, [](float value) { return value > largestLogarithm; });
    });
    if (negative) {
        return ValueKind::Scaled;
    }
    if (!fractional) {
        return ValueKind::Counts;
    }
    return large ? ValueKind::Normalised : ValueKind::Logged;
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
