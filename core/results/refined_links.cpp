#include "core/results/refined_links.h"

#include "core/interactions/refined_genes.h"

namespace juxta {

std::vector<RefinedLink> refinedLinks(std::span<const GeneNetworks::Link> initial,
                                      const Matrix& probabilities) {
    std::vector<RefinedLink> links;
    links.reserve(probabilities.values.size() / 2);
    Matrix listed(probabilities.rows, probabilities.rows);
    for (const GeneNetworks::Link link : initial) {
        links.push_back({.link = link, .probability = probabilities[link.first][link.second]});
        listed[link.first][link.second] = 1;
    }
    for (std::size_t first = 0; first < probabilities.rows; ++first) {
        for (std::size_t second = first + 1; second < probabilities.rows; ++second) {
            if (listed[first][second] == 0) {
                links.push_back({.link = {.first = static_cast<std::uint16_t>(first),
                                          .second = static_cast<std::uint16_t>(second)},
                                 .probability = probabilities[first][second],
                                 .status = EdgeStatus::New});
            }
        }
    }
    // Stable, so that a tie drops no link.
    std::ranges::stable_sort(links, std::greater(), &RefinedLink::probability);
    for (RefinedLink& link : std::span(links).subspan(initial.size())) {
        link.status = link.status == EdgeStatus::Kept ? EdgeStatus::Dropped : EdgeStatus::Absent;
    }
    std::erase_if(links, [](const RefinedLink& link) { return link.status == EdgeStatus::Absent; });
    return links;
}

Columns refinedLinkTable(const Cells& cells, const InteractionResult& result, std::uint32_t cell) {
    const InferredGenes& genes = *result.genes;
    Labels firsts{.names = genes.chosen.names};
    Labels seconds{.names = genes.chosen.names};
    std::vector<float> correlations;
    std::vector<float> probabilities;
    LabelsBuilder statuses;
    for (const auto& [link, probability, status] :
         refinedLinks(genes.linksOf(cell), refinedGeneNetwork(result, cell))) {
        firsts.codes.push_back(link.first);
        seconds.codes.push_back(link.second);
        correlations.push_back(link.partialCorrelation);
        probabilities.push_back(probability);
        statuses.add(nameOf(status));
    }
    const auto onEveryRow = [&](std::uint32_t row) {
        return Labels{.names = {cells.ids[row]},
                      .codes = std::vector<std::int32_t>(correlations.size())};
    };
    return {{"cell_id", onEveryRow(cell)},
            {"gene_a", firsts},
            {"gene_b", seconds},
            {"partial_correlation", correlations},
            {"refined_probability", probabilities},
            {"status", statuses.labels},
            {"landmark_id", onEveryRow(genes.landmarkOf(cell))}};
}

} // namespace juxta
