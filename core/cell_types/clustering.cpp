#include "core/cell_types/clustering.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/cell_types/components.h"
#include "core/cell_types/merging.h"
#include "core/cell_types/quality_filter.h"
#include "core/data/sparse_rows.h"
#include "core/genes/normalise.h"
#include "core/spatial/collect_edges.h"
#include "core/spatial/communities.h"
#include "core/spatial/hnsw.h"

#include <format>

namespace juxta {
namespace {

constexpr std::size_t mostGenes = 2000;
/// Leiden cuts finer than is wanted, since merging can undo a cut but never make one.
constexpr double finerCut = 1.5;

void keepGenes(Expression& expression, std::span<const std::uint32_t> genes) {
    std::vector<std::int32_t> placeOf(expression.genes.size(), noLabel);
    for (std::int32_t place = 0; place < std::ssize(genes); ++place) {
        placeOf[genes[place]] = place;
    }
    renumberColumns(expression.cells, placeOf);
    expression.genes = take(expression.genes, genes);
}

} // namespace

Settings settingsOf(ClusterOptions& options) {
    return {{.key = "resolution",
             .label = "Resolution",
             .help = "1 finds the types that stand apart. Higher values divide them into subtypes "
                     "and states, and lower ones join related types.",
             .target = &options.resolution,
             .minimum = 0.05,
             .maximum = 10,
             .everyday = true},
            {.key = "least-counts",
             .label = "Fewest counts in a cell",
             .help = "A cell with fewer gets no type. 0 takes 10, or half the counts of a typical "
                     "cell where that is less.",
             .target = &options.leastCounts,
             .maximum = 100'000},
            {.key = "components",
             .label = "Principal components",
             .help = "How many are kept to compare cells by.",
             .target = &options.components,
             .minimum = 2,
             .maximum = 100},
            {.key = "neighbours",
             .label = "Neighbours in expression",
             .help = "Each cell is linked to so many of those that are most like it.",
             .target = &options.neighbours,
             .minimum = 3,
             .maximum = 100}};
}

ExpressionSpace expressionSpace(const Expression& expression, const ClusterOptions& options,
                                const RunOptions& run, const Job& job) {
    job.report("Normalising");
    ExpressionSpace space;
    space.cells = usableCells(expression, options.leastCounts, space.notices);
    {
        Expression normalised = logNormalised(expression);
        if (expression.genes.size() > mostGenes) {
            keepGenes(normalised, variableGenes(normalised, mostGenes));
            space.notices.push_back(
                std::format("Cells are compared by the {} most variable of {} genes.",
                            withCommas(mostGenes), withCommas(expression.genes.size())));
        }
        space.components =
            principalComponents(normalised, space.cells, options.components, run.seed, job);
    }
    space.neighbours = hnswNeighbours(space.components, options.neighbours, run.seed, job);
    return space;
}

Labels clusterCells(const Expression& expression, const ExpressionSpace& space,
                    const ClusterOptions& options, const RunOptions& run, const Job& job) {
    job.report("Finding clusters");
    const std::size_t count = space.cells.size();
    const Edges edges = collectEdges(count, count, job, [&](std::uint32_t row, Edges& found) {
        for (const std::uint32_t other : space.neighbours[row]) {
            found.push_back(Edge::between(row, other));
        }
    });
    const IndexRows clusters = mergeCommunities(
        leidenCommunities(edges, count, finerCut * options.resolution, run.seed, job),
        space.components, edges, options.resolution, job);

    std::vector<std::size_t> sizes(clusters.size());
    for (std::size_t cluster = 0; cluster < sizes.size(); ++cluster) {
        sizes[cluster] = clusters[cluster].size();
    }
    Labels labels{.codes = std::vector(expression.cells.size(), noLabel)};
    for (const std::uint32_t cluster : descendingOrder(sizes)) {
        for (const std::uint32_t row : clusters[cluster]) {
            labels.codes[space.cells[row]] = static_cast<std::int32_t>(labels.names.size());
        }
        labels.names.push_back(std::format("Cluster {}", labels.names.size() + 1));
    }
    return labels;
}

} // namespace juxta
