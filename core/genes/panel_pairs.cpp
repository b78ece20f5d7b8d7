#include "core/genes/panel_pairs.h"

#include "core/genes/built_in_pairs_text.h"
#include "core/genes/normalise.h"

#include <map>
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
            pairs.push_back({.ligand = {ligand}, .receptor = {receptor}});
        }
    }
    return pairs;
}

LigandReceptorTable knownPairs(const std::filesystem::path& file, const Job& job) {
    return file.empty() ? LigandReceptorTable{.pairs = builtInPairs()}
                        : readLigandReceptors(file, job);
}

PanelPairs pairsInPanel(const Expression& expression, std::span<const LigandReceptor> known) {
    std::vector<std::string> names;
    for (const LigandReceptor& pair : known) {
        names.insert(names.end(), pair.ligand.begin(), pair.ligand.end());
        names.insert(names.end(), pair.receptor.begin(), pair.receptor.end());
    }
    const std::vector<std::uint32_t> genes = findGenes(expression, names);
    PanelPairs panel{.isListed = std::vector<bool>(expression.genes.size()),
                     .listed = known.size()};
    for (const std::uint32_t gene : genes) {
        if (gene != absentGene) {
            panel.isListed[gene] = true;
        }
    }

    using Subunits = std::set<std::uint32_t>;
    std::set<std::pair<Subunits, Subunits>> complete;
    std::map<Subunits, std::uint32_t> partners;
    auto next = genes.begin();
    const auto takeSubunits = [&](std::size_t count) {
        next += count;
        return Subunits(next - count, next);
    };
    for (const LigandReceptor& pair : known) {
        const Subunits ligand = takeSubunits(pair.ligand.size());
        const Subunits receptor = takeSubunits(pair.receptor.size());
        if (!ligand.contains(absentGene) && !receptor.contains(absentGene)) {
            complete.emplace(ligand, receptor);
            partners.insert({{ligand, 0}, {receptor, 0}});
        }
    }
    for (auto& [subunits, position] : partners) {
        position = panel.partners.size();
        std::string& name = panel.partners.emplace_back();
        for (const std::uint32_t gene : subunits) {
            name += (name.empty() ? "" : "+") + expression.genes[gene];
            panel.subunits.values.push_back(gene);
        }
        panel.subunits.endRow();
    }
    for (const auto& [ligand, receptor] : complete) {
        panel.pairs.push_back({.ligand = partners[ligand], .receptor = partners[receptor]});
    }
    return panel;
}

} // namespace juxta
