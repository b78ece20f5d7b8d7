// The part of AnnData that chooses a matrix and names its genes.
#include "core/base/text.h"
#include "core/io/anndata_parts.h"
#include "core/io/conventions.h"

#include <format>

namespace juxta {
namespace {

struct Layer {
    std::string name;
    std::string matrix;
    std::string genes;
};

std::vector<Layer> layersOf(const ArrayStore& store, const std::string& root) {
    std::vector<Layer> layers;
    const auto offer = [&](const std::string& name, const std::string& matrix, const char* genes) {
        if (store.has(root + matrix) && hasKnownEncoding(store, root + matrix) &&
            store.attribute(root + matrix, "encoding-type") != "null") {
            layers.push_back({.name = name, .matrix = root + matrix, .genes = root + genes});
        }
    };
    offer("X", "X", "var");
    for (const std::string& name : store.members(root + "layers")) {
        offer(name == "X" ? "layers/X" : name, "layers/" + name, "var");
    }
    const std::string raw = store.has(root + "layers/raw") ? "raw/X" : "raw";
    offer(raw, "raw/X", "raw/var");
    offer(raw, "raw.X", "raw.var");
    return layers;
}

Layer chooseLayer(const ArrayStore& store, const std::string& root, const std::string& wanted) {
    const auto layers = layersOf(store, root);
    if (layers.empty()) {
        throw store.error(root + "X", "is missing, and there is no layer in its place. Save the "
                                      "data again with its expression.");
    }
    std::vector<std::string> names;
    std::ranges::transform(layers, std::back_inserter(names), &Layer::name);
    const std::string name = wanted.empty() && layers.size() == 1 ? names.front() : wanted;
    const auto chosen = std::ranges::find(names, name.empty() ? "X" : name);
    if (chosen == names.end()) {
        throw Ambiguity({.file = store.path(),
                         .problem = wanted.empty() ? "has no X, and several layers."
                                                   : std::format("has no layer \"{}\".", wanted),
                         .key = "layer",
                         .choices = names});
    }
    return layers[chosen - names.begin()];
}

void noteLayer(const Layer& layer, const std::vector<Layer>& all, ImportSummary& summary) {
    std::vector<std::string> names;
    std::ranges::transform(all, std::back_inserter(names), &Layer::name);
    std::erase(names, layer.name);
    if (!names.empty() || layer.name != "X") {
        summary.notices.push_back(std::format(
            "Values are from \"{}\".{}", layer.name,
            names.empty() ? "" : " The layer setting can choose " + listSome(names, 8) + "."));
    }
}

/// Cells and genes, as far as the matrix states them.
std::vector<std::size_t> statedShape(const ArrayStore& store, const std::string& matrix) {
    if (!store.isGroup(matrix)) {
        return store.layout(matrix).shape;
    }
    std::vector<std::size_t> shape;
    for (const char* name : {"shape", "h5sparse_shape"}) {
        for (const std::string& text : store.attributeList(matrix, name)) {
            const double length = parseNumber(text).value_or(0);
            shape.push_back(length > 0 && length < 1e18 ? static_cast<std::size_t>(length) : 0);
        }
    }
    return shape;
}

/// Git's usual list of ignored files has "var/", so stores that went through Git have lost it.
void numberGenes(const ArrayStore& store, const Layer& layer, Dataset& dataset) {
    constexpr std::size_t mostGenes = 1'000'000;
    const auto shape = statedShape(store, layer.matrix);
    if (shape.size() != 2 || shape[1] > mostGenes) {
        throw store.damage(layer.genes, "is missing");
    }
    for (std::size_t gene = 1; gene <= shape[1]; ++gene) {
        dataset.expression.genes.push_back(std::format("Unnamed {}", gene));
    }
    dataset.summary.notices.push_back(
        std::format("The names of the genes are missing (\"{}\"), so the genes are numbered and "
                    "match no ligand or receptor. Copy the data again from its source.",
                    layer.genes));
}

/// Returns which of the features are genes, or nothing if all are.
std::vector<bool> nameGenes(const AnnDataFrame& var, Dataset& dataset) {
    auto& genes = dataset.expression.genes = var.index();
    const auto isAccession = [](const std::string& name) {
        return (name.starts_with("ENS") && name.size() >= 15) || parseNumber(name).has_value();
    };
    const auto symbols = findName(var.columns(), {"featurename", "genesymbol", "genesymbols",
                                                  "symbol", "genename", "genenames", "gene"});
    if (symbols && 2 * std::ranges::count_if(genes, isAccession) > std::ssize(genes)) {
        const Labels names = var.labels(var.columns()[*symbols], genes.size());
        for (std::size_t gene = 0; gene < genes.size(); ++gene) {
            if (!isMissing(names[gene])) {
                genes[gene] = names[gene];
            }
        }
        dataset.summary.notices.push_back(
            std::format("Gene names are from the column \"{}\".", var.columns()[*symbols]));
    }

    std::vector<bool> isGene;
    if (const auto column = findName(var.columns(), {"featuretypes", "featuretype"})) {
        for (const std::string& type : var.labels(var.columns()[*column], genes.size()).texts()) {
            isGene.push_back(type == "Gene Expression");
        }
    }
    // Only 10x's wording is known. Other files use that column for something else.
    return std::ranges::count(isGene, true) > 0 ? isGene : std::vector<bool>();
}

Ragged<Expression::Entry> readMatrix(const ArrayStore& store, const std::string& matrix,
                                     std::size_t cells, std::size_t genes) {
    if (!store.isGroup(matrix)) {
        return store.denseMatrix(matrix, cells, genes);
    }
    const std::string format =
        store.attribute(matrix, "encoding-type") + store.attribute(matrix, "h5sparse_format");
    if (!format.starts_with("csr") && !format.starts_with("csc")) {
        throw store.damage(matrix, "does not say whether it is stored by cell or by gene");
    }
    if (const auto shape = statedShape(store, matrix);
        shape.size() == 2 && shape != std::vector{cells, genes}) {
        throw store.damage(matrix, "does not fit the lists of cells and genes");
    }
    return store.sparseMatrix(matrix, cells, genes, format.starts_with("csr"));
}

} // namespace

void AnnData::readExpression(Dataset& dataset, const ImportOptions& options) const {
    if (dataset.cells.size() == 0) {
        throw store_->error(root_ + "obs", "lists no cells. Choose a file that holds data.");
    }
    Layer layer = chooseLayer(*store_, root_, options.layer);
    std::vector<bool> isGene;
    if (store_->has(layer.genes)) {
        isGene = nameGenes(AnnDataFrame(*store_, layer.genes), dataset);
    } else {
        numberGenes(*store_, layer, dataset);
    }
    const auto read = [&] {
        dataset.expression.cells = readMatrix(*store_, layer.matrix, dataset.cells.size(),
                                              dataset.expression.genes.size());
    };
    read();
    // Scaled values cannot say whether a gene is expressed.
    const std::vector<Layer> layers = layersOf(*store_, root_);
    const auto counts = std::ranges::find_if(layers, [](const Layer& each) {
        return lowerCase(each.name).find("count") != std::string::npos;
    });
    if (options.layer.empty() && layer.name == "X" && counts != layers.end() &&
        detectValueKind(dataset.expression) == ValueKind::Scaled) {
        dataset.summary.notices.emplace_back("X is scaled, so the counts were read in its place.");
        layer = *counts;
        read();
    }
    noteLayer(layer, layers, dataset.summary);
    options.guessed("layer", layer.name);
    finishExpression(dataset, isGene);
}

} // namespace juxta
