#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace juxta {

/// The gene symbols of each side's subunits, which are matched whatever their case.
struct LigandReceptor {
    std::vector<std::string> ligand;
    std::vector<std::string> receptor;

    auto operator<=>(const LigandReceptor&) const = default;
};

/// A subunit of a ligand and one of its receptor, as positions in a list of genes.
struct GenePair {
    std::uint32_t ligand = 0;
    std::uint32_t receptor = 0;

    auto operator<=>(const GenePair&) const = default;
};

} // namespace juxta
