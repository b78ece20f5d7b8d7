#include "core/learn/node2vec.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/learn/tensors.h"

namespace juxta {
namespace {

constexpr std::size_t cellsForContext = 256;
constexpr std::size_t cellsAtOnce = 32;

/// Cells by genes by genes.
Tensor cooccurrence(const GeneNetworks& networks, std::span<const std::uint32_t> cells) {
    const auto genes = static_cast<std::int64_t>(networks.geneCount);
    const Tensor step = torch::zeros({std::ssize(cells), genes, genes});
    auto entries = step.accessor<float, 3>();
    for (std::int64_t i = 0; i < std::ssize(cells); ++i) {
        for (const auto [a, b, strength] : networks.cells[cells[i]]) {
            entries[i][a][b] = entries[i][b][a] = std::abs(strength);
        }
    }
    step.diagonal(0, 1, 2).copy_(step.sum(2) == 0);
    step.div_(step.sum(2, true));
    Tensor total = step;
    for (int length = 1; length < walkWindow; ++length) {
        total = step.baddbmm(total, step);
    }
    return total / walkWindow;
}

/// Positive pointwise mutual information, as genes of all the cells by genes.
Tensor information(const GeneNetworks& networks, std::span<const std::uint32_t> cells) {
    const Tensor met = cooccurrence(networks, cells);
    return (met / met.mean(1, true)).clamp_min_(1).log_().flatten(0, 1);
}

} // namespace

Matrix walkCooccurrence(const GeneNetworks& networks, std::size_t cell) {
    return toMatrix(cooccurrence(networks, std::array{static_cast<std::uint32_t>(cell)})[0]);
}

Matrix walkContext(const GeneNetworks& networks, std::size_t width, const RunOptions& run) {
    startRun(run);
    const Tensor sample =
        information(networks, Random(run.seed).pickIndices(networks.cells.size(), cellsForContext));
    const auto rank = static_cast<std::int64_t>(std::min(width, networks.geneCount));
    Matrix context(networks.geneCount, width);
    viewOf(context)
        .narrow(1, 0, rank)
        .copy_(std::get<1>(torch::linalg_eigh(sample.t().mm(sample))).flip(1).narrow(1, 0, rank));
    return context;
}

Matrix node2vecFeatures(const GeneNetworks& networks, const Matrix& context, const Job& job) {
    job.report("Describing genes");
    const std::size_t cells = networks.cells.size();
    Matrix features(cells * networks.geneCount, context.columns);
    parallelRanges(cells, cellsAtOnce, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        std::vector<std::uint32_t> range(end - begin);
        std::iota(range.begin(), range.end(), begin);
        const Tensor projected = information(networks, range).mm(viewOf(context));
        viewOf(features)
            .narrow(0, static_cast<std::int64_t>(begin * networks.geneCount), projected.size(0))
            .copy_(projected);
    });
    return features;
}

} // namespace juxta
