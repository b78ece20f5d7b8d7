#include "core/learn/neighbour_axes.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/learn/layers.h"

namespace juxta {
namespace {

constexpr std::int64_t mostComponents = 160;
constexpr auto axisWidth = static_cast<std::int64_t>(NeighbourAxes::width);

// In mean variances.
constexpr double broadRidge = 5;
constexpr double fineRidge = 0.05;

constexpr double ridgeFall = 0.25; ///< In each round
constexpr double agreementPower = 0.7;

/// With fewer edges than this, the axes are refined in rounds on the cells that they find alike.
constexpr double plentyOfEdges = 3000;
constexpr int rounds = 6;
constexpr std::size_t alikeCount = 12;
constexpr std::size_t mostAnchors = 2048;
/// What the cells that are alike count for, in edges per cell.
constexpr double alikeWeight = 2.4;

constexpr int wideSteps = 5;

constexpr int alikeSteps = 3;
constexpr double alikeShare = 0.8;

/// Each cell's row of `features` at unit length, on `axes`.
Tensor project(const Matrix& features, const Tensor& axes) {
    return dense(viewOf(features), axes, {}).div_(viewOf(features).norm(2, 1, true).add_(1e-6));
}

/// Joins each cell to the anchors that it is most like. Anchors are all cells, or a fixed sample.
MessageGraph alikeGraph(const Tensor& profiles, const Job& job) {
    const std::size_t cells = profiles.size(0);
    std::vector<std::uint32_t> anchors = Random(cells).pickIndices(cells, mostAnchors);
    const std::size_t anchorCount = anchors.size();
    const std::size_t count = std::min(alikeCount, anchorCount - 1);
    anchors.resize((anchorCount + 15) / 16 * 16); // For whole vectors
    const Tensor anchorProfiles = profiles.index_select(0, toIndices(anchors, torch::kCPU));
    Edges edges(cells * count);
    parallelRanges(cells, 128, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        const Tensor cosines = dense(profiles.slice(0, begin, end), anchorProfiles, {});
        std::vector<std::pair<float, std::uint32_t>> best; // Best first
        for (std::size_t cell = begin; cell < end; ++cell) {
            const auto row =
                floatsOf(cosines).subspan((cell - begin) * anchors.size(), anchorCount);
            best.assign(count, {-2, cell});
            float least = -2;
            for (std::size_t i = 0; i < row.size(); ++i) {
                if (row[i] > least && anchors[i] != cell) {
                    std::size_t at = count - 1;
                    for (; at > 0 && best[at - 1].first < row[i]; --at) {
                        best[at] = best[at - 1];
                    }
                    best[at] = {row[i], anchors[i]};
                    least = best.back().first;
                }
            }
            std::ranges::transform(best, &edges[cell * count],
                                   [&](auto found) { return Edge::between(cell, found.second); });
        }
    });
    return MessageGraph::undirected(edges, cells, job);
}

/// The mean outer product of the components at the two ends of a graph's edges.
Tensor agreementOver(const MessageGraph& graph, const Tensor& components) {
    const Tensor weight =
        propagate(graph, torch::ones({components.size(0), 8}), 1, 0).mean(1).sum();
    return transposedProduct(components, propagate(graph, components, 1, 0)) / (weight + 1e-6);
}

/// Axes by components, each as long as the agreement on it is strong.
Tensor solveAxes(const Tensor& agreement, const Tensor& variances, double ridge) {
    const Tensor whiten = (variances + ridge * variances.mean() + 1e-12).rsqrt();
    const auto [values, vectors] = torch::linalg_eigh(agreement * whiten * whiten.unsqueeze(1));
    const Tensor lengths = values.clamp_min(0).pow(agreementPower);
    return (vectors.t() * whiten * lengths.unsqueeze(1)).slice(0, -axisWidth).contiguous();
}

} // namespace

AxisLearner::AxisLearner(const Matrix& features, const RunOptions& run, const Job& job) {
    constexpr std::size_t cellsForComponents = 20'000;
    startRun(run);
    job.throwIfCancelled();
    const Tensor sample = unitRows(viewOf(features).index_select(
        0,
        toIndices(Random(run.seed).pickIndices(features.rows, cellsForComponents), torch::kCPU)));
    const auto [values, vectors] =
        torch::linalg_eigh(transposedProduct(sample, sample) / sample.size(0));
    // Zeros fill up to a width that the kernels serve.
    const std::int64_t kept = std::min(mostComponents, values.size(0));
    const std::int64_t spare = std::max(axisWidth, (kept + 15) / 16 * 16) - kept;
    basis_ = toMatrix(torch::constant_pad_nd(vectors.t().slice(0, -kept), {0, 0, 0, spare}));
    variances_ = toVector(torch::constant_pad_nd(values.slice(0, -kept).clamp_min(0), {0, spare}));
    const Tensor components = project(features, viewOf(basis_));
    components_ = toMatrix(components.sub_(components.mean(0)));
}

NeighbourAxes AxisLearner::learn(const IndexRows& neighbours, const Job& job) const {
    const MessageGraph graph(neighbours, neighbours.size(), job);
    const Tensor components = viewOf(components_);
    const Tensor variances = torch::tensor(variances_);
    const Tensor overEdges = agreementOver(graph, components);
    const double edges = neighbours.values.size() / 2.0;
    const bool joinsAlike = edges < plentyOfEdges;

    const Tensor broad = solveAxes(overEdges, variances, broadRidge);
    Tensor fine = joinsAlike ? broad : solveAxes(overEdges, variances, fineRidge);
    for (int round = 1; joinsAlike && round <= rounds; ++round) {
        const Tensor profiles = unitRows(propagate(graph, dense(components, fine, {}), wideSteps));
        const Tensor overAlike = agreementOver(alikeGraph(profiles, job), components);
        // The ridge falls as the axes earn trust.
        fine =
            solveAxes(overEdges * edges + overAlike * (alikeWeight * components_.rows), variances,
                      std::max<double>(fineRidge, broadRidge * std::pow(ridgeFall, round)));
    }
    return {.broad = toMatrix(broad.mm(viewOf(basis_))),
            .fine = toMatrix(fine.mm(viewOf(basis_))),
            .joinsAlike = joinsAlike};
}

void fillAxisCues(const Matrix& features, const NeighbourAxes& axes, const IndexRows& neighbours,
                  const Edges& pairs, Matrix& cues, std::size_t first, const Job& job) {
    const MessageGraph graph(neighbours, neighbours.size(), job);
    std::size_t column = first;
    const auto addCosines = [&](const Tensor& profiles) {
        const auto row = [all = floatsOf(profiles)](std::size_t cell) {
            return all.subspan(cell * NeighbourAxes::width, NeighbourAxes::width);
        };
        parallelFor(pairs.size(), 8192, job, [&](std::size_t pair) {
            const auto a = row(pairs[pair].first);
            const auto b = row(pairs[pair].second);
            cues[pair][column] = dot(a, b) / std::sqrt(dot(a, a) * dot(b, b) + 1e-30F);
        });
        ++column;
    };
    Tensor profiles;
    for (const Matrix* each : {&axes.broad, &axes.fine}) {
        profiles = propagate(graph, project(features, viewOf(*each)));
        addCosines(profiles);
        profiles = propagate(graph, profiles, wideSteps - 1);
        addCosines(profiles);
    }
    if (axes.joinsAlike) {
        profiles = unitRows(profiles);
        const MessageGraph alike = alikeGraph(profiles, job);
        for (int step = 0; step < alikeSteps; ++step) {
            profiles = propagate(graph, profiles.lerp(propagate(alike, profiles), alikeShare), 2);
        }
    }
    addCosines(profiles);
}

} // namespace juxta
