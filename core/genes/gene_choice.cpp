#include "core/genes/gene_choice.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/data/labels.h"
#include "core/genes/built_in_pairs_text.h"
#include "core/genes/normalise.h"

#include <map>
#include <set>
#include <sstream>

namespace juxta {
namespace {

/// A pair whose subunits are all on the panel, as positions in it.
struct MeasuredPair {
    std::set<std::uint32_t> ligand;
    std::set<std::uint32_t> receptor;

    [[nodiscard]] std::set<std::uint32_t> genes() const {
        std::set<std::uint32_t> both = ligand;
        both.insert(receptor.begin(), receptor.end());
        return both;
    }
    auto operator<=>(const MeasuredPair&) const = default;
};

struct PanelMatch {
    std::set<MeasuredPair> complete;
    std::set<std::uint32_t> listed; ///< Of any pair, complete or not
};

PanelMatch matchToPanel(std::span<const LigandReceptor> known, std::span<const std::string> panel,
                        const std::vector<bool>& usable) {
    std::map<std::string, std::uint32_t> positions;
    for (std::size_t gene = 0; gene < panel.size(); ++gene) {
        positions.try_emplace(lowerCase(panel[gene]), gene);
    }
    PanelMatch match;
    for (const LigandReceptor& pair : known) {
        bool whole = true;
        const auto locate = [&](const std::vector<std::string>& subunits) {
            std::set<std::uint32_t> genes;
            for (const std::string& subunit : subunits) {
                const auto found = positions.find(lowerCase(subunit));
                if (found != positions.end() && usable[found->second]) {
                    genes.insert(found->second);
                    match.listed.insert(found->second);
                } else {
                    whole = false;
                }
            }
            return genes;
        };
        MeasuredPair measured{.ligand = locate(pair.ligand), .receptor = locate(pair.receptor)};
        if (whole) {
            match.complete.insert(std::move(measured));
        }
    }
    return match;
}

/// Links each subunit of a ligand to each of its receptor, for the pairs that were wholly chosen.
void linkPairs(std::span<const MeasuredPair> pairs, std::span<const std::int32_t> position,
               GeneChoice& choice) {
    std::set<GenePair> linked;
    for (const MeasuredPair& pair : pairs) {
        if (std::ranges::any_of(pair.genes(),
                                [&](auto gene) { return position[gene] == noLabel; })) {
            continue;
        }
        ++choice.completePairs;
        for (const std::uint32_t ligand : pair.ligand) {
            for (const std::uint32_t receptor : pair.receptor) {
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

std::vector<LigandReceptor> builtInPairs() {
    std::vector<LigandReceptor> pairs;
    std::istringstream lines(builtInPairsText);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line.starts_with('#') ? "" : line);
        std::string ligand;
        words >> ligand;
        for (std::string receptor; words >> receptor;) {
            pairs.push_back({.ligand = {ligand}, .receptor = {receptor}});
        }
    }
    return pairs;
}

GeneChoice chooseGenes(const Expression& normalised, std::span<const LigandReceptor> known,
                       std::size_t count) {
    const GeneStatistics statistics = geneStatistics(normalised);
    const auto& merit =
        normalised.kind == ValueKind::Scaled ? statistics.variance : statistics.mean;
    std::vector<bool> usable(normalised.genes.size());
    for (std::size_t gene = 0; gene < usable.size(); ++gene) {
        usable[gene] = statistics.variance[gene] > 1e-9;
    }
    const PanelMatch match = matchToPanel(known, normalised.genes, usable);
    std::vector<MeasuredPair> complete(match.complete.begin(), match.complete.end());
    std::ranges::stable_sort(complete, std::greater(), [&](const MeasuredPair& pair) {
        return merit[std::ranges::min(pair.genes(), {}, [&](auto gene) { return merit[gene]; })];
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
        choose(pair.genes());
    }
    for (const bool listedOnly : {true, false}) {
        for (const std::uint32_t gene : descendingOrder(merit)) {
            if (usable[gene] && (!listedOnly || match.listed.contains(gene))) {
                choose({gene});
            }
        }
    }
    linkPairs(complete, position, choice);
    return choice;
}

} // namespace juxta
