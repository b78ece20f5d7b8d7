#include "core/interactions/stored_graphs.h"

#include "core/data/digest.h"
#include "core/genes/normalise.h"
#include "core/io/pair_tables.h"
#include "core/io/sealed_file.h"
#include "core/learn/device.h"

#include <format>
#include <map>
#include <optional>

namespace juxta {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// The digest of each thing that a graph was made from, under the words that tell of its change.
using Origin = std::map<std::string, std::size_t>;

struct StoredGraph {
    std::string_view label;
    std::string_view fileName;
    SealedKind kind; ///< Its version is to be raised whenever the same inputs give another graph

    [[nodiscard]] fs::path fileIn(const fs::path& folder) const {
        return folder / "stored" / fileName;
    }
};

constexpr SealedKind kindNamed(std::string_view name, int version) {
    return {.name = name,
            .version = version,
            .noun = "a graph",
            .remedy = "Preprocess again.",
            .mostBytes = std::uintmax_t{1} << 32};
}

constexpr StoredGraph cellStore{.label = "cell graph",
                                .fileName = "cell_graph.juxta",
                                .kind = kindNamed("Juxta cell graph", 1)};
constexpr StoredGraph geneStore{.label = "gene networks",
                                .fileName = "gene_networks.juxta",
                                .kind = kindNamed("Juxta gene graph", 1)};

void store(const StoredGraph& graph, const fs::path& folder, const Origin& origin, Json document) {
    document["origin"] = origin;
    writeSealed(graph.fileIn(folder), graph.kind, std::move(document));
}

/// Returns whether `read` was given a document of this origin and accepted it.
bool reuse(const StoredGraph& graph, const fs::path& folder, const Origin& origin,
           std::vector<std::string>& notices, const std::function<void(const Json&)>& read) {
    try {
        readSealed(graph.fileIn(folder), graph.kind, [&](const Json& document) {
            for (const auto& [change, digest] : origin) {
                if (document.at("origin").at(change) != digest) {
                    throw InputError("preprocessing had " + change + ".");
                }
            }
            read(document);
        });
    } catch (const InputError& reason) {
        notices.push_back(
            std::format("Did not reuse the stored {}: {}", graph.label, reason.what()));
        return false;
    }
    notices.push_back(std::format("Reused the stored {}.", graph.label));
    return true;
}

bool allBelow(std::span<const std::uint32_t> indices, std::size_t limit) {
    return std::ranges::all_of(indices, [&](auto index) { return index < limit; });
}

/// For Edge and Link alike.
template <typename Pair>
std::vector<Pair> pairsIn(const Json& blob, std::size_t nodes) {
    std::vector<Pair> pairs = fromBlob<Pair>(blob);
    requireIntact(std::ranges::all_of(
        pairs, [&](const Pair& pair) { return pair.first < pair.second && pair.second < nodes; }));
    return pairs;
}

class CellGraphMaker {
public:
    CellGraphMaker(const Cells& cells, const GraphRecipe& recipe, const Job& job)
        : cells_(&cells), recipe_(&recipe) {
        if (!recipe.adjacency.empty()) {
            own_ = readCellEdges(recipe.adjacency, cells, job);
        }
    }

    [[nodiscard]] Origin origin() const {
        GraphOptions options = recipe_->graphOptions;
        return {{"other cells or positions", digestOfLayout(*cells_)},
                {"other graph settings", digestOfSettings(settingsOf(options))},
                {"other edges from -a", own_ ? digestOf(*own_) : 0},
                {"another seed", recipe_->run.seed}};
    }

    [[nodiscard]] CellGraph make(const Job& job) const {
        return own_ ? adoptCellGraph(*cells_, *own_, recipe_->graphOptions, job)
                    : buildCellGraph(*cells_, recipe_->graphOptions, recipe_->run, job);
    }

private:
    const Cells* cells_;
    const GraphRecipe* recipe_;
    std::optional<Edges> own_;
};

Json documentOf(CellGraph& graph) {
    // Adopting the user's edges overrides some of the options.
    Json options;
    for (const Setting& setting : settingsOf(graph.options)) {
        options[setting.key] = setting.text();
    }
    return {{"proximal", toBlob(graph.proximal)},
            {"intermediate", toBlob(graph.intermediate)},
            {"nearby", toBlob(graph.nearby)},
            {"options", options},
            {"lengths", toBlob(std::array{graph.maxLength, graph.reach, graph.usualReach})}};
}

CellGraph cellGraphIn(const Json& document, std::size_t cells) {
    const auto lengths = fromBlob<double>(document.at("lengths"));
    requireIntact(lengths.size() == 3);
    CellGraph graph{.proximal = pairsIn<Edge>(document.at("proximal"), cells),
                    .intermediate = pairsIn<Edge>(document.at("intermediate"), cells),
                    .nearby = pairsIn<Edge>(document.at("nearby"), cells),
                    .maxLength = lengths[0],
                    .reach = lengths[1],
                    .usualReach = lengths[2]};
    for (const Setting& setting : settingsOf(graph.options)) {
        setting.assign(document.at("options").at(setting.key).get<std::string>());
    }
    return graph;
}

/// The count of genes and the table of pairs shape the networks only through the choice of genes.
Origin originOf(const Expression& normalised, const NetworkGenes& chosen, const RunOptions& run) {
    return {{"other expression values", digestOfExpression(normalised)},
            {"other genes", digestOf(findGenes(normalised, chosen.names))},
            {"another seed", run.seed}};
}

Json documentOf(const InferredGenes& genes) {
    return {{"landmarks", toBlob(genes.landmarks)},
            {"network_of_cell", toBlob(genes.networkOfCell)},
            {"offsets", toBlob(genes.networks.cells.offsets)},
            {"links", toBlob(genes.networks.cells.values)}};
}

InferredGenes genesIn(const Json& document, const Expression& normalised,
                      const NetworkGenes& chosen) {
    const std::size_t cells = normalised.cells.size();
    InferredGenes genes{.chosen = chosen,
                        .values = denseColumns(normalised, findGenes(normalised, chosen.names)),
                        .landmarks = fromBlob<std::uint32_t>(document.at("landmarks")),
                        .networks = {.geneCount = chosen.names.size()},
                        .networkOfCell = fromBlob<std::uint32_t>(document.at("network_of_cell"))};
    auto& [offsets, links] = genes.networks.cells;
    offsets = fromBlob<std::size_t>(document.at("offsets"));
    links = pairsIn<GeneNetworks::Link>(document.at("links"), chosen.names.size());
    requireIntact(offsets.size() == genes.landmarks.size() + 1 && offsets.front() == 0 &&
                  std::ranges::is_sorted(offsets) && offsets.back() == links.size() &&
                  genes.networkOfCell.size() == cells && allBelow(genes.landmarks, cells) &&
                  allBelow(genes.networkOfCell, genes.landmarks.size()));
    return genes;
}

} // namespace

Graphs makeAndStoreGraphs(const fs::path& folder, const Dataset& dataset, const GraphRecipe& recipe,
                          const Job& job) {
    const CellGraphMaker maker(dataset.cells, recipe, job);
    Graphs graphs{.cells = maker.make(job)};
    const Expression normalised = logNormalised(dataset.expression);
    graphs.notices = runOnDevice(recipe.run, [&](const RunOptions& placed) {
        graphs.genes = std::make_shared<InferredGenes>(inferGenes(
            normalised, chooseNetworkGenes(normalised, recipe.options, job), placed, job));
    });
    job.report("Storing the graphs");
    store(cellStore, folder, maker.origin(), documentOf(graphs.cells));
    store(geneStore, folder, originOf(normalised, graphs.genes->chosen, recipe.run),
          documentOf(*graphs.genes));
    return graphs;
}

Graphs reuseStoredGraphs(const fs::path& folder, const Dataset& dataset, const GraphRecipe& recipe,
                         const Job& job) {
    const auto isStored = [&](const StoredGraph& graph) {
        std::error_code unreadable;
        return fs::exists(graph.fileIn(folder), unreadable);
    };
    Graphs graphs;
    const CellGraphMaker maker(dataset.cells, recipe, job);
    if (!isStored(cellStore) ||
        !reuse(cellStore, folder, maker.origin(), graphs.notices, [&](const Json& document) {
            graphs.cells = cellGraphIn(document, dataset.cells.size());
        })) {
        graphs.cells = maker.make(job);
    }
    if (!isStored(geneStore) || !recipe.options.model.blocks.geneGraph) {
        return graphs;
    }
    if (!recipe.options.modelFile.empty()) {
        graphs.notices.emplace_back("Did not reuse the stored gene networks: a saved model brings "
                                    "its own genes and seed.");
        return graphs;
    }
    const Expression normalised = logNormalised(dataset.expression);
    const NetworkGenes chosen = chooseNetworkGenes(normalised, recipe.options, job);
    reuse(geneStore, folder, originOf(normalised, chosen, recipe.run), graphs.notices,
          [&](const Json& document) {
              graphs.genes = std::make_shared<InferredGenes>(genesIn(document, normalised, chosen));
          });
    return graphs;
}

} // namespace juxta
