#pragma once

#include <cstdint>
#include <string>

namespace juxta {

/// Gene symbols, which are matched whatever their case.
struct LigandReceptor {
    std::string ligand;
    std::string receptor;
};

/// The same as positions in a list of genes.
struct GenePair {
    std::uint32_t ligand = 0;
    std::uint32_t receptor = 0;

    auto operator<=>(const GenePair&) const = default;
};

} // namespace juxta
