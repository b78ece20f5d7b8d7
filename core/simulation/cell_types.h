#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace juxta {

/// In the order of simulatedTypes().
enum class SimulatedType : std::uint8_t {
    Epithelial,
    Goblet,
    Fibroblast,
    Endothelial,
    Pericyte,
    TCell,
    BCell,
    Macrophage
};

struct TypeDescription {
    std::string name;
    double radiusUm = 0;
    double aspect = 1;
    double nucleusRadiusUm = 0;
    std::vector<std::string> genes; ///< Markers, ligands and receptors that the type is known for
};

/// The cells of a gut mucosa.
const std::vector<TypeDescription>& simulatedTypes();

/// Both genes rise where a sender touches a receiver.
struct PlantedSignal {
    SimulatedType sender{};
    SimulatedType receiver{};
    std::string ligand;
    std::string receptor;
};

const std::vector<PlantedSignal>& plantedSignals();

/// Genes that every type expresses.
const std::vector<std::string>& commonGenes();

} // namespace juxta
