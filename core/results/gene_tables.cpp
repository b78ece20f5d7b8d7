#include "core/results/gene_tables.h"

#include "core/results/folders.h"

namespace juxta {
namespace {

/// Finds the cell and the link of a row, since a million cells have too many rows to hold.
class LinkRows {
public:
    LinkRows(const InferredGenes& genes, std::span<const std::uint32_t> cells)
        : genes_(&genes), cells_(cells.begin(), cells.end()), starts_(cells.size() + 1) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            starts_[i + 1] = starts_[i] + genes.linksOf(cells[i]).size();
        }
    }

    [[nodiscard]] std::size_t size() const { return starts_.back(); }
    [[nodiscard]] std::uint32_t cell(std::size_t row) const { return cells_[positionOf(row)]; }
    [[nodiscard]] GeneNetworks::Link link(std::size_t row) const {
        const std::size_t position = positionOf(row);
        return genes_->linksOf(cells_[position])[row - starts_[position]];
    }

private:
    [[nodiscard]] std::size_t positionOf(std::size_t row) const {
        return std::ranges::upper_bound(starts_, row) - starts_.begin() - 1;
    }

    const InferredGenes* genes_;
    std::vector<std::uint32_t> cells_;
    std::vector<std::size_t> starts_;
};

template <typename Code>
ComputedLabels labelsAt(std::span<const std::string> names, std::size_t rows, Code code) {
    return {.names = names, .codes = {.size = rows, .at = std::move(code)}};
}

} // namespace

Columns geneNetworkTable(const Cells& cells, const InferredGenes& genes) {
    std::vector<std::uint32_t> all(cells.size());
    std::iota(all.begin(), all.end(), 0);
    return geneNetworkTable(cells, genes, all);
}

Columns geneNetworkTable(const Cells& cells, const InferredGenes& genes,
                         std::span<const std::uint32_t> chosenCells) {
    const auto rows = std::make_shared<const LinkRows>(genes, chosenCells);
    const auto cell = [rows](std::size_t row) { return rows->cell(row); };
    const auto first = [rows](std::size_t row) { return rows->link(row).first; };
    const auto second = [rows](std::size_t row) { return rows->link(row).second; };
    const auto strength = [rows](std::size_t row) { return rows->link(row).partialCorrelation; };
    const auto landmark = [rows, &genes](std::size_t row) {
        return genes.landmarkOf(rows->cell(row));
    };
    return {{"cell_id", labelsAt(cells.ids, rows->size(), cell)},
            {"gene_a", labelsAt(genes.chosen.names, rows->size(), first)},
            {"gene_b", labelsAt(genes.chosen.names, rows->size(), second)},
            {"partial_correlation", Computed<float>{.size = rows->size(), .at = strength}},
            {"landmark_id", labelsAt(cells.ids, rows->size(), landmark)}};
}

Columns landmarkTable(const Cells& cells, const InferredGenes& genes) {
    const auto landmark = [&genes](std::size_t cell) { return genes.landmarkOf(cell); };
    return {{"cell_id", labelsAt(cells.ids, cells.size(), std::identity())},
            {"landmark_id", labelsAt(cells.ids, cells.size(), landmark)}};
}

void writeGeneNetworks(const std::filesystem::path& folder, const Dataset& dataset,
                       const InferredGenes& genes, const Job& job) {
    exportTable(folder / "gene_networks.parquet",
                geneNetworkTable(dataset.cells, genes, genes.landmarks), dataset, job);
    exportTable(folder / "gene_landmarks.csv", landmarkTable(dataset.cells, genes), dataset, job);
}

} // namespace juxta
