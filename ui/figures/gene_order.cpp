#include "ui/figures/gene_order.h"

#include "core/data/matrix.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace juxta::ui {
namespace {

using Chain = std::vector<std::uint32_t>;

Matrix summedStrengths(const GeneNetworks& networks) {
    constexpr std::size_t sampledNetworks = 200;
    Matrix strengths(networks.geneCount, networks.geneCount);
    for (std::size_t row = 0; row < networks.cells.size();
         row += networks.cells.size() / sampledNetworks + 1) {
        for (const auto [first, second, correlation] : networks.cells[row]) {
            strengths[second][first] = strengths[first][second] += std::abs(correlation);
        }
    }
    return strengths;
}

/// Turns a chain so that its links to another lie mostly in its front half.
void face(Chain& chain, const Chain& other, const Matrix& strengths) {
    double lean = 0;
    for (std::size_t place = 0; place < chain.size(); ++place) {
        for (const std::uint32_t gene : other) {
            lean += strengths[chain[place]][gene] * (2.0 * place + 1 - chain.size());
        }
    }
    if (lean > 0) {
        std::ranges::reverse(chain);
    }
}

} // namespace

std::vector<std::uint32_t> placesOfGenes(const GeneNetworks& networks) {
    const Matrix strengths = summedStrengths(networks);
    const std::size_t count = strengths.rows;
    std::vector<Chain> chains(count);
    for (std::uint32_t gene = 0; gene < count; ++gene) {
        chains[gene] = {gene};
    }
    // Average linkage. A chain joins an earlier one, so the first ends up with every gene.
    Matrix between = strengths;
    for (std::size_t joins = 1; joins < count; ++joins) {
        float best = -1;
        std::size_t kept = 0;
        std::size_t joined = 0;
        for (std::size_t a = 0; a < count; ++a) {
            for (std::size_t b = a + 1; b < count && !chains[a].empty(); ++b) {
                if (const std::size_t pairs = chains[a].size() * chains[b].size();
                    pairs > 0 && between[a][b] / pairs > best) {
                    std::tie(best, kept, joined) = std::tuple(between[a][b] / pairs, a, b);
                }
            }
        }
        face(chains[kept], chains[joined], strengths);
        face(chains[joined], chains[kept], strengths);
        chains[kept].insert(chains[kept].begin(), chains[joined].rbegin(), chains[joined].rend());
        chains[joined].clear();
        for (std::size_t other = 0; other < count; ++other) {
            between[other][kept] = between[kept][other] += between[joined][other];
        }
    }
    std::vector<std::uint32_t> places(count);
    for (std::uint32_t place = 0; place < count; ++place) {
        places[chains.front()[place]] = place;
    }
    return places;
}

} // namespace juxta::ui
