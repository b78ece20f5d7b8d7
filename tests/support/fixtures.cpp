#include "tests/support/fixtures.h"

#include "core/base/random.h"
#include "core/simulation/simulate.h"

namespace juxta::test {

Cells cellsAt(std::vector<Point> positions) {
    Cells cells{.positions = std::move(positions)};
    while (cells.ids.size() < cells.positions.size()) {
        cells.ids.push_back("c" + std::to_string(cells.ids.size()));
    }
    return cells;
}

Cells randomCells(std::size_t count, std::uint64_t seed) {
    Random random(seed);
    std::vector<Point> positions(count);
    std::ranges::generate(positions,
                          [&] { return Point{random.uniform(0, 500), random.uniform(0, 500)}; });
    return cellsAt(positions);
}

Expression expressionOf(std::vector<std::string> genes,
                        const std::vector<std::vector<float>>& rows) {
    Expression expression{.genes = std::move(genes)};
    for (const auto& row : rows) {
        for (std::uint32_t gene = 0; gene < row.size(); ++gene) {
            if (row[gene] != 0) {
                expression.cells.values.push_back({.gene = gene, .value = row[gene]});
            }
        }
        expression.cells.endRow();
    }
    expression.kind = detectValueKind(expression);
    return expression;
}

Dataset simulated(int cells, int seed) {
    return simulateTissue({.cells = cells}, {.seed = seed}, quietJob);
}

GraphOptions paperGraph() {
    return {.kp = 5,
            .kirReach = {.rule = Length::Rule::None},
            .maxLength = {.rule = Length::Rule::None}};
}

std::vector<std::string> cellIdsOfTranscripts(const Dataset& dataset) {
    return Labels{.names = dataset.cells.ids, .codes = dataset.cellOfTranscript}.texts();
}

double assignmentF1(const std::vector<std::string>& assigned,
                    const std::vector<std::string>& truth) {
    double right = 0;
    double claims = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) {
        right += !truth[i].empty() && assigned[i] == truth[i] ? 1 : 0;
        claims += (truth[i].empty() ? 0 : 1) + (assigned[i].empty() ? 0 : 1);
    }
    return 2 * right / claims;
}

} // namespace juxta::test
