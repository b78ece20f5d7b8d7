#include "tests/gpu/checks.h"
#include "tests/support/random_tile.h"

namespace juxta::test {
namespace {

constexpr std::size_t genes = 45;

std::shared_ptr<GeneGraph> randomGeneGraph(std::size_t cells, Random& random) {
    constexpr double density = 0.25;
    auto graph = std::make_shared<GeneGraph>(
        GeneGraph{.walks = randomMatrix(cells * genes, walkFeatureWidth, random),
                  .expression = randomMatrix(cells, genes, random)});
    for (std::uint32_t cell = 0; cell < cells; ++cell) {
        Edges links;
        for (std::uint32_t pair = 0; pair < genes * genes; ++pair) {
            if (pair / genes < pair % genes && random.chance(density)) {
                links.push_back(Edge::between(pair / genes, pair % genes));
            }
        }
        const IndexRows rows = adjacencyOf(links, genes);
        for (std::size_t gene = 0; gene < genes; ++gene) {
            graph->links.addRow(rows[gene]);
        }
        graph->networkOfCell.push_back(cell);
    }
    for (std::uint32_t ligand = 0; ligand < 16; ligand += 2) {
        graph->pairs.push_back({ligand, ligand + 1});
    }
    return graph;
}

} // namespace

RandomTissue::RandomTissue(std::size_t cells) {
    torch::manual_seed(1);
    Random random(1);
    const auto count = static_cast<std::int64_t>(cells);
    const Tensor places = torch::rand({count, 2});
    const Tensor waves = (places.mm(torch::randn({2, 125}) * 8) + torch::rand({125}) * 6).sin();
    tissue = {.features = std::make_shared<Matrix>(toMatrix(waves + 2 * torch::randn_like(waves))),
              .genes = randomGeneGraph(cells, random),
              .samples = groupByLabel(std::vector<std::int32_t>(cells), 1)};

    const Tensor nearest = std::get<1>(torch::cdist(places, places).topk(6, 1, false));
    const auto neighbours = nearest.accessor<std::int64_t, 2>();
    Edges all;
    for (std::uint32_t cell = 0; cell < cells; ++cell) {
        for (int rank = 1; rank < 6; ++rank) {
            all.push_back(Edge::between(cell, neighbours[cell][rank]));
        }
    }
    sortUnique(all);
    for (const Edge edge : all) {
        (random.chance(0.3) ? heldOut : edges).push_back(edge);
    }
    for (std::size_t kind = 0; kind < examples.size(); ++kind) {
        examples[kind] = toMatrix(torch::randn({count, cueCount}) + 0.2 * kind);
    }
}

RandomCounts::RandomCounts(std::size_t cells, std::size_t landmarks) {
    torch::manual_seed(1);
    Random random(1);
    const auto count = static_cast<std::int64_t>(cells);
    expression = toMatrix(
        torch::poisson((torch::randn({count, 4}).mm(torch::randn({4, genes})) / 2 + 1).exp()));
    for (std::size_t cell = 0; cell < cells; ++cell) {
        const std::size_t size = CellKernel::neighbourhoodSize - cell % 3;
        auto& near = kernel.heaviest.emplace_back();
        for (std::size_t rank = 1; rank <= size; ++rank) {
            near.push_back(
                {.cell = random.below(cells), .weight = 2.0F * rank / (size * (size + 1))});
        }
    }
    kernel.landmarks = random.pickIndices(cells, landmarks);
    kernel.weightsFor = [cells](std::span<const std::uint32_t> some) {
        constexpr std::size_t reach = 20;
        Matrix weights(some.size(), cells);
        for (std::size_t entry = 0; entry < some.size() * reach; ++entry) {
            weights[entry / reach][(some[entry / reach] + entry % reach) % cells] = 1.0F / reach;
        }
        return weights;
    };
}

} // namespace juxta::test
