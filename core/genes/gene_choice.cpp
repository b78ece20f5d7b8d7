#include "core/genes/gene_choice.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/data/labels.h"
#include "core/genes/built_in_pairs_text.h"
#include "core/genes/normalise.h"

#include <set>
#include <sstream>

namespace juxta {

std::vector<LigandReceptor> builtInPairs() {
    std::vector<LigandReceptor> pairs;
    std::istringstream lines(builtInPairsText);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line.starts_with('#') ? "" : line);
        std::string ligand;
        words >> ligand;
        for (std::string receptor; words >> receptor;) {
            pairs.push_back({.ligand = ligand, .receptor = receptor});
        }
    }
    return pairs;
}

GeneChoice chooseGenes(const Expression& normalised, std::span<const LigandReceptor> known,
                       std::size_t count) {
    const GeneStatistics statistics = geneStatistics(normalised);
    const auto& merit =
        normalised.kind == ValueKind::Scaled ? statistics.variance : statistics.mean;
    const auto usable = [&](std::int32_t gene) {
        return gene != noLabel && statistics.variance[gene] > 1e-9;
    };

    std::vector<std::string> panel;
    std::ranges::transform(normalised.genes, std::back_inserter(panel), lowerCase);
    std::vector<std::string> symbols;
    for (const LigandReceptor& pair : known) {
        symbols.insert(symbols.end(), {lowerCase(pair.ligand), lowerCase(pair.receptor)});
    }
    const std::vector<std::int32_t> found = matchNames(symbols, panel);
    std::set<GenePair> distinct;
    for (std::size_t at = 0; at < found.size(); at += 2) {
        if (usable(found[at]) && usable(found[at + 1])) {
            distinct.insert({.ligand = static_cast<std::uint32_t>(found[at]),
                             .receptor = static_cast<std::uint32_t>(found[at + 1])});
        }
    }
    std::vector<GenePair> complete(distinct.begin(), distinct.end());
    std::ranges::stable_sort(complete, std::greater(), [&](GenePair pair) {
        return std::min(merit[pair.ligand], merit[pair.receptor]);
    });

    GeneChoice choice;
    std::vector<std::int32_t> position(panel.size(), noLabel);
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
    for (const GenePair pair : complete) {
        choose({pair.ligand, pair.receptor});
    }
    const std::set<std::int32_t> listed(found.begin(), found.end());
    for (const bool listedOnly : {true, false}) {
        for (const std::uint32_t gene : descendingOrder(merit)) {
            const auto code = static_cast<std::int32_t>(gene);
            if (usable(code) && (!listedOnly || listed.contains(code))) {
                choose({gene});
            }
        }
    }
    for (const GenePair pair : complete) {
        if (position[pair.ligand] != noLabel && position[pair.receptor] != noLabel) {
            choice.pairs.push_back(
                {.ligand = static_cast<std::uint32_t>(position[pair.ligand]),
                 .receptor = static_cast<std::uint32_t>(position[pair.receptor])});
        }
    }
    return choice;
}

} // namespace juxta
