#include "tests/support/signalling_tissue.h"

#include "core/base/random.h"
#include "core/spatial/point_index.h"
#include "tests/support/fixtures.h"

namespace juxta::test {
namespace {

constexpr std::size_t types = 4;
constexpr std::size_t markers = 24;
constexpr double spacing = 10;

std::vector<float> ratesOf(std::size_t type, const std::vector<bool>& touches, double rise,
                           std::size_t planted) {
    std::vector<float> rates;
    for (std::size_t pair = 0; pair < tissuePairs.size(); ++pair) {
        for (const std::size_t role : {0, 1}) {
            const bool raised = pair < planted && touches[(pair + 1 - role) % types];
            const double rich = raised ? 6 : 2;
            rates.push_back(
                static_cast<float>(rise * (type == (pair + role) % types ? rich : 0.2)));
        }
    }
    for (std::size_t marker = 0; marker < markers; ++marker) {
        rates.push_back(marker % types == type ? 20 : 1);
    }
    return rates;
}

} // namespace

Dataset signallingTissue(const SignallingRecipe& recipe) {
    Random random(recipe.seed);
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(recipe.cells)));
    std::vector<Point> positions(recipe.cells);
    Labels labels{.names = {"A", "B", "C", "D"}};
    for (std::size_t cell = 0; cell < recipe.cells; ++cell) {
        const std::size_t row = cell / side;
        positions[cell] =
            Point{cell % side + random.uniform(-0.3, 0.3), row + random.uniform(-0.3, 0.3)} *
            spacing;
        labels.codes.push_back(static_cast<std::int32_t>(random.below(types)));
    }
    const PointIndex index(positions);
    std::vector<std::vector<std::uint32_t>> touching(recipe.cells);
    std::vector<std::vector<float>> rates(recipe.cells);
    for (std::uint32_t cell = 0; cell < recipe.cells; ++cell) {
        touching[cell] = index.within(positions[cell], spacing);
        std::erase(touching[cell], cell);
        std::vector<bool> touches(types);
        std::ranges::for_each(touching[cell],
                              [&](auto other) { touches[labels.codes[other]] = true; });
        rates[cell] = ratesOf(labels.codes[cell], touches,
                              std::pow(recipe.gradient, positions[cell].x / (side * spacing) - 0.5),
                              recipe.planted);
    }
    std::vector<std::vector<float>> counts = rates;
    for (std::size_t cell = 0; cell < recipe.cells; ++cell) {
        const double depth = std::exp(random.normal(0.3));
        for (std::size_t gene = 0; gene < counts[cell].size(); ++gene) {
            double rate = rates[cell][gene];
            for (const std::uint32_t other : touching[cell]) {
                rate += recipe.spillOver * (rates[other][gene] - rates[cell][gene]);
            }
            counts[cell][gene] = static_cast<float>(
                std::poisson_distribution(depth * std::max(rate, 1e-3))(random.engine()));
        }
    }
    std::vector<std::string> genes;
    for (const auto& [ligand, receptor] : tissuePairs) {
        genes.insert(genes.end(), {ligand, receptor});
    }
    for (std::size_t marker = 0; marker < markers; ++marker) {
        genes.push_back("MARKER" + std::to_string(marker));
    }
    Dataset dataset{.name = "Signalling tissue",
                    .inMicrometres = true,
                    .cells = cellsAt(std::move(positions)),
                    .expression = expressionOf(std::move(genes), counts)};
    dataset.cells.types = std::move(labels);
    return dataset;
}

} // namespace juxta::test
