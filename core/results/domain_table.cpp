#include "core/results/domain_table.h"

namespace juxta {

Columns domainTable(const Cells& cells, const Labels& domains) {
    Labels ids{.names = cells.ids, .codes = std::vector<std::int32_t>(cells.size())};
    std::iota(ids.codes.begin(), ids.codes.end(), 0);
    std::vector<double> x(cells.size());
    std::vector<double> y(cells.size());
    std::ranges::transform(cells.positions, x.begin(), &Point::x);
    std::ranges::transform(cells.positions, y.begin(), &Point::y);
    Labels types = cells.types;
    types.codes.resize(cells.size(), noLabel);
    return {{"cell_id", std::move(ids)},
            {"x", std::move(x)},
            {"y", std::move(y)},
            {"type", std::move(types)},
            {"domain", domains}};
}

} // namespace juxta
