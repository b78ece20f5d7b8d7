#pragma once

#include "core/data/dataset.h"
#include "core/data/gene_networks.h"
#include "core/data/ligand_receptor.h"
#include "core/data/matrix.h"
#include "core/interactions/options.h"

namespace juxta {

/// The genes of every cell's network.
struct NetworkGenes {
    std::vector<std::string> names;
    std::vector<GenePair> pairs; ///< Positions in `names`
    std::size_t completePairs = 0;
    std::vector<std::string> notices; ///< From the table of pairs

    bool operator==(const NetworkGenes&) const = default;
};

/// A network of the chosen genes for each cell. It depends on expression alone.
struct InferredGenes {
    NetworkGenes chosen;
    Matrix values; ///< Normalised expression, cells by chosen genes

    /// In a small tissue every cell is a landmark. Any other cell has the network of the landmark
    /// that it most resembles.
    std::vector<std::uint32_t> landmarks;
    GeneNetworks networks; ///< A row for each landmark
    std::vector<std::uint32_t> networkOfCell;

    [[nodiscard]] std::span<const GeneNetworks::Link> linksOf(std::size_t cell) const {
        return networks.cells[networkOfCell[cell]];
    }
};

NetworkGenes chooseNetworkGenes(const Expression& normalised, const InteractionOptions& options,
                                const Job& job);

/// CeSpGRN on cells by genes, with the exact kernel or the approximate one.
GeneNetworks cellSpecificNetworks(const Matrix& values, bool exact, const RunOptions& run,
                                  const Job& job);

/// A chosen gene that the panel lacks is taken as zero, as when a model meets another sample.
InferredGenes inferGenes(const Expression& normalised, NetworkGenes chosen, const RunOptions& run,
                         const Job& job);

} // namespace juxta
