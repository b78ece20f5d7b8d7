#include "core/genes/gene_choice.h"

#include "core/base/statistics.h"
#include "core/data/labels.h"
#include "core/genes/normalise.h"

#include <set>

namespace juxta {
namespace {

std::set<std::uint32_t> genesOf(const PanelPairs& panel, MeasuredPair pair) {
    std::set genes(panel.subunits[pair.ligand].begin(), panel.subunits[pair.ligand].end());
    genes.insert(panel.subunits[pair.receptor].begin(), panel.subunits[pair.receptor].end());
    return genes;
}

/// Links each subunit of a ligand to each of its receptor, for the pairs that were wholly chosen.
void linkPairs(const PanelPairs& panel, std::span<const std::int32_t> position,
               GeneChoice& choice) {
    std::set<GenePair> linked;
    for (const MeasuredPair pair : panel.pairs) {
        if (std::ranges::any_of(genesOf(panel, pair),
                                [&](auto gene) { return position[gene] == noLabel; })) {
            continue;
        }
        ++choice.completePairs;
        for (const std::uint32_t ligand : panel.subunits[pair.ligand]) {
            for (const std::uint32_t receptor : panel.subunits[pair.receptor]) {
                const GenePair link{.ligand = static_cast<std::uint32_t>(position[ligand]),
                                    .receptor = static_cast<std::uint32_t>(position[receptor])};
                if (linked.insert(link).second) {
                    choice.pairs.push_back(link);
                }
            }
        }
    }
}

} // namespace

GeneChoice chooseGenes(const Expression& normalised, std::span<const LigandReceptor> known,
                       std::size_t count) {
    const GeneStatistics statistics = geneStatistics(normalised);
    const auto& merit =
        normalised.kind == ValueKind::Scaled ? statistics.variance : statistics.mean;
    std::vector<bool> usable(normalised.genes.size());
    for (std::size_t gene = 0; gene < usable.size(); ++gene) {
        usable[gene] = statistics.variance[gene] > 1e-9;
    }
    PanelPairs panel = pairsInPanel(normalised, known);
    std::vector<MeasuredPair>& complete = panel.pairs;
    std::erase_if(complete, [&](MeasuredPair pair) {
        return !std::ranges::all_of(genesOf(panel, pair), [&](auto gene) { return usable[gene]; });
    });
    std::ranges::stable_sort(complete, std::greater(), [&](const MeasuredPair& pair) {
        return merit[std::ranges::min(genesOf(panel, pair), {},
                                      [&](auto gene) { return merit[gene]; })];
    });

    GeneChoice choice;
    std::vector<std::int32_t> position(usable.size(), noLabel);
    // Takes all of the genes or, without room for all, none.
    const auto choose = [&](std::set<std::uint32_t> genes) {
        std::erase_if(genes, [&](std::uint32_t gene) { return position[gene] != noLabel; });
        if (choice.genes.size() + genes.size() > count) {
            return;
        }
        for (const std::uint32_t gene : genes) {
            position[gene] = static_cast<std::int32_t>(choice.genes.size());
            choice.genes.push_back(gene);
        }
    };
    for (const MeasuredPair& pair : complete) {
        choose(genesOf(panel, pair));
    }
    for (const bool listedOnly : {true, false}) {
        for (const std::uint32_t gene : descendingOrder(merit)) {
            if (usable[gene] && (!listedOnly || panel.isListed[gene])) {
                choose({gene});
            }
        }
    }
    linkPairs(panel, position, choice);
    return choice;
}

} // namespace juxta
