#pragma once

#include "core/interactions/inferred_genes.h"
#include "core/io/table_writer.h"

/// The columns of these tables refer to `cells` and `genes`, and are worked out as they are
/// written.
namespace juxta {

/// A row for each link of each cell, with the landmark for which its network was inferred.
Columns geneNetworkTable(const Cells& cells, const InferredGenes& genes);
Columns geneNetworkTable(const Cells& cells, const InferredGenes& genes,
                         std::span<const std::uint32_t> chosenCells);

/// A row for each cell, with the landmark whose network it has.
Columns landmarkTable(const Cells& cells, const InferredGenes& genes);

/// Writes each landmark's network once, as gene_networks.parquet, and gene_landmarks.csv.
void writeGeneNetworks(const std::filesystem::path& folder, const Dataset& dataset,
                       const InferredGenes& genes, const Job& job);

} // namespace juxta
