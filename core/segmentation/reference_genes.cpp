#include "core/segmentation/reference_genes.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace juxta {

Matrix referenceGeneFeatures(const Dataset& reference, const std::vector<std::string>& panel) {
    const auto rowOf =
        matchNames(eachInLowerCase(reference.expression.genes), eachInLowerCase(panel));
    if (std::ranges::all_of(rowOf, [](auto row) { return row == noLabel; })) {
        throw InputError(reference.name, "element var",
                         "names none of the slide's genes. Use gene symbols as its index.");
    }
    const Labels& types = reference.cells.types;
    const IndexRows cellsOfType = groupByLabel(types.codes, types.names.size());
    Matrix features(panel.size(), cellsOfType.size());
    for (std::size_t type = 0; type < cellsOfType.size(); ++type) {
        for (const std::uint32_t cell : cellsOfType[type]) {
            for (const auto [gene, value] : reference.expression.cells[cell]) {
                if (rowOf[gene] != noLabel && value > 0) {
                    features[rowOf[gene]][type] += 1.0F / cellsOfType[type].size();
                }
            }
        }
    }
    for (std::size_t gene = 0; gene < features.rows; ++gene) {
        const float mean =
            std::reduce(features[gene].begin(), features[gene].end()) / features.columns;
        for (float& share : features[gene]) {
            share = (share - mean) / (mean + 0.01F);
        }
    }
    return features;
}

} // namespace juxta
