#pragma once

#include "core/data/gene_networks.h"

namespace juxta::ui {

/// The place of each gene in an order that keeps together those that most networks link.
std::vector<std::uint32_t> placesOfGenes(const GeneNetworks& networks);

} // namespace juxta::ui
