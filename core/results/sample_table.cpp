#include "core/results/sample_table.h"

namespace juxta {
namespace {

/// Over the cells of one type in one sample.
struct Sums {
    double cells = 0;
    double total = 0;
    double genes = 0;
    double neighbours = 0;
    double alikeNeighbours = 0;
    double length = 0;
};

} // namespace

Columns sampleTable(const Dataset& dataset, const CellGraph& graph) {
    const Cells& cells = dataset.cells;
    Labels samples{.names =
                       cells.samples.empty() ? std::vector{dataset.name} : cells.samples.names};
    Labels types{.names = cells.types.names};
    const auto untyped = static_cast<std::int32_t>(types.names.size());
    if (cells.types.empty() || std::ranges::count(cells.types.codes, noLabel) > 0) {
        types.names.emplace_back("(no type)");
    }
    const std::size_t typeCount = types.names.size();
    const auto rowOf = [&](std::size_t cell) {
        return (cells.samples.empty() ? 0 : cells.samples.codes[cell]) * typeCount +
               (cells.types[cell].empty() ? untyped : cells.types.codes[cell]);
    };

    std::vector<Sums> rows(samples.names.size() * typeCount);
    std::vector<double> sampleSizes(samples.names.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        Sums& sums = rows[rowOf(cell)];
        ++sums.cells;
        ++sampleSizes[rowOf(cell) / typeCount];
        for (const Expression::Entry entry : dataset.expression.cells[cell]) {
            sums.total += entry.value;
            sums.genes += entry.value > 0 ? 1 : 0;
        }
    }
    for (const Edge edge : graph.proximal) {
        for (const std::size_t row : {rowOf(edge.first), rowOf(edge.second)}) {
            ++rows[row].neighbours;
            rows[row].alikeNeighbours += rowOf(edge.first) == rowOf(edge.second) ? 1 : 0;
            rows[row].length += edgeLength(cells, edge);
        }
    }

    std::vector<std::uint64_t> counts(rows.size());
    std::vector<float> shares(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        samples.codes.push_back(static_cast<std::int32_t>(row / typeCount));
        types.codes.push_back(static_cast<std::int32_t>(row % typeCount));
        counts[row] = static_cast<std::uint64_t>(rows[row].cells);
        if (types.codes.back() == untyped) {
            rows[row].alikeNeighbours = NAN; // Cells of no known type need not be alike
        }
        shares[row] = static_cast<float>(rows[row].cells / sampleSizes[row / typeCount]);
    }
    const auto ratio = [&](double Sums::* part, double Sums::* whole) {
        std::vector<float> values(rows.size());
        std::ranges::transform(rows, values.begin(), [&](const Sums& sums) {
            return sums.*whole > 0 ? static_cast<float>(sums.*part / sums.*whole) : NAN;
        });
        return values;
    };
    return {{"sample", samples},
            {"type", types},
            {"cells", counts},
            {"share", shares},
            {"mean_total", ratio(&Sums::total, &Sums::cells)},
            {"mean_genes", ratio(&Sums::genes, &Sums::cells)},
            {"mean_neighbours", ratio(&Sums::neighbours, &Sums::cells)},
            {"mean_distance", ratio(&Sums::length, &Sums::neighbours)},
            {"same_type_share", ratio(&Sums::alikeNeighbours, &Sums::neighbours)}};
}

} // namespace juxta
