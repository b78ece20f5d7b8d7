#pragma once

#include "core/data/ligand_receptor.h"
#include "core/data/matrix.h"
#include "core/data/ragged.h"

namespace juxta {

/// The Node2Vec features of a gene. Its expression follows them.
constexpr std::size_t walkFeatureWidth = 7;

/// What TENET's gene branch reads. Cells may share a network.
struct GeneGraph {
    IndexRows links; ///< The genes linked to each gene of each network, network by network
    Matrix walks;    ///< Node2Vec features, in the same rows
    Matrix context;  ///< What the walks were projected on
    std::vector<std::uint32_t> networkOfCell;
    Matrix expression; ///< Cells by genes, standardised
    std::vector<GenePair> pairs;

    [[nodiscard]] std::size_t geneCount() const { return expression.columns; }
};

} // namespace juxta
