#pragma once

#include "core/interactions/inferred_genes.h"
#include "core/spatial/cell_graph.h"

namespace juxta {

/// All that the cell graph and the gene networks are made from, besides the data.
struct GraphRecipe {
    GraphOptions graphOptions;
    std::filesystem::path adjacency; ///< The user's own graph, if any
    InteractionOptions options;
    RunOptions run;
};

struct Graphs {
    CellGraph cells;
    std::shared_ptr<const InferredGenes> genes;
    std::vector<std::string> notices; ///< What was reused, or why it was not
};

/// Makes both graphs, and keeps them in `folder`/stored with digests of what they were made from.
Graphs makeAndStoreGraphs(const std::filesystem::path& folder, const Dataset& dataset,
                          const GraphRecipe& recipe, const Job& job);

/// Takes each graph from `folder` if it is whole and was made from the same. Otherwise the cell
/// graph is made afresh, and `genes` is null, which leaves them to reconstructInteractions().
Graphs reuseStoredGraphs(const std::filesystem::path& folder, const Dataset& dataset,
                         const GraphRecipe& recipe, const Job& job);

} // namespace juxta
