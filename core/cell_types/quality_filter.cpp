#include "core/cell_types/quality_filter.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <format>

namespace juxta {
namespace {

constexpr int usualLeastCounts = 10;

int automaticLimit(std::vector<double> totals, std::vector<std::string>& notices) {
    std::erase(totals, 0);
    const double typical = median(std::move(totals));
    if (typical == 0 || typical >= 2 * usualLeastCounts) {
        return usualLeastCounts;
    }
    const int limit = std::max(1, static_cast<int>(typical / 2));
    notices.push_back(std::format(
        "A typical cell has only {}, so the limit is {} rather than {}, and types are uncertain.",
        counted(static_cast<std::size_t>(typical), "count"), limit, usualLeastCounts));
    return limit;
}

} // namespace

double totalOf(std::span<const Expression::Entry> cell) {
    double total = 0;
    for (const Expression::Entry entry : cell) {
        total += std::abs(entry.value);
    }
    return total;
}

std::vector<std::uint32_t> usableCells(const Expression& expression, int leastCounts,
                                       std::vector<std::string>& notices) {
    std::vector<double> totals(expression.cells.size());
    for (std::size_t cell = 0; cell < totals.size(); ++cell) {
        totals[cell] = totalOf(expression.cells[cell]);
    }
    int limit = 0;
    if (expression.kind == ValueKind::Counts) {
        limit = leastCounts > 0 ? leastCounts : automaticLimit(totals, notices);
    } else if (leastCounts > 0) {
        notices.push_back(std::format("The values are {}, so no limit on counts applies.",
                                      describe(expression.kind)));
    }
    std::vector<std::uint32_t> cells;
    for (std::uint32_t cell = 0; cell < totals.size(); ++cell) {
        if (totals[cell] > 0 && totals[cell] >= limit) {
            cells.push_back(cell);
        }
    }
    if (const std::size_t removed = totals.size() - cells.size(); removed > 0) {
        notices.push_back(std::format("Left without a type, for {}: {} of {}.",
                                      limit > 1 ? std::format("having fewer than {} counts", limit)
                                                : "expressing no gene",
                                      withCommas(removed), counted(totals.size(), "cell")));
    }
    return cells;
}

} // namespace juxta
