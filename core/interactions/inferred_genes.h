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
    /// The cell for which the network of `cell` was inferred.
    [[nodiscard]] std::uint32_t landmarkOf(std::size_t cell) const {
        return landmarks[networkOfCell[cell]];
    }
};

NetworkGenes chooseNetworkGenes(const Expression& normalised, const InteractionOptions& options,
                                const Job& job);

/// CeSpGRN is quadratic in cells, so of more than this many it runs on a random sample.
constexpr std::size_t usualLandmarkCount = 5000;

/// A chosen gene that the panel lacks is taken as zero, as when a model meets another sample.
InferredGenes inferGenes(const Expression& normalised, NetworkGenes chosen, const RunOptions& run,
                         const Job& job, std::size_t mostLandmarks = usualLandmarkCount);

} // namespace juxta
