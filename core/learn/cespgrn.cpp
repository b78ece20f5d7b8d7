#include "core/learn/cespgrn.h"

#include "core/base/parallel.h"
#include "core/learn/graphical_lasso.h"
#include "core/learn/tensors.h"

#include <numbers>

namespace juxta {
namespace {

constexpr std::size_t neighbourhoodSize = 30;
constexpr float penalty = 0.1F;

/// The cells that weigh most for one cell, with weights that sum to 1.
struct Neighbourhood {
    Matrix values;
    std::vector<float> weights;
};

Neighbourhood neighbourhoodOf(std::span<const KernelWeight> cells, const Matrix& expression) {
    cells = cells.first(std::min(neighbourhoodSize, cells.size()));
    float total = 0;
    std::ranges::for_each(cells, [&](KernelWeight entry) { total += entry.weight; });
    Neighbourhood result{.values = Matrix(cells.size(), expression.columns)};
    for (const auto [cell, weight] : cells) {
        std::ranges::copy(expression[cell], result.values[result.weights.size()].begin());
        result.weights.push_back(weight / total);
    }
    return result;
}

/// sin(pi tau / 2), where zeros count as missing and ties stay in the denominator.
Tensor rankCorrelation(const Neighbourhood& near) {
    const std::size_t size = near.values.rows;
    const std::size_t genes = near.values.columns;
    Matrix signs(size * (size - 1) / 2, genes);
    Matrix present(signs.rows, genes);
    std::size_t pair = 0;
    for (std::size_t p = 0; p < size; ++p) {
        for (std::size_t q = 0; q < p; ++q, ++pair) {
            // Each pair stands for both of its orders.
            const float weight = std::sqrt(2 * near.weights[p]) * std::sqrt(near.weights[q]);
#pragma omp simd
            for (std::size_t gene = 0; gene < genes; ++gene) {
                const float a = near.values[p][gene];
                const float b = near.values[q][gene];
                const float counted = (a != 0 ? weight : 0) * (b != 0 ? 1.0F : 0);
                present[pair][gene] = counted;
                signs[pair][gene] = (a > b ? counted : 0) - (a < b ? counted : 0);
            }
        }
    }
    const auto gram = [](const Matrix& matrix) { return viewOf(matrix).t().mm(viewOf(matrix)); };
    return gram(signs)
        .div_(gram(present).add_(1e-12))
        .mul_(std::numbers::pi / 2)
        .sin_()
        .fill_diagonal_(1);
}

Tensor repaired(const Tensor& correlation) {
    const auto [values, vectors] = torch::linalg_eigh(correlation);
    if (values[0].item<float>() > -1e-5F) {
        return correlation;
    }
    return (vectors * values.masked_fill(values <= 0, 1e-3)).mm(vectors.t());
}

/// The kernel's average of the rows of `local`, for some cells.
Matrix smoothed(const Matrix& local, std::span<const std::vector<KernelWeight>> kernel) {
    if (kernel.front().size() == local.rows) {
        Matrix dense(kernel.size(), local.rows);
        for (std::size_t row = 0; row < dense.rows; ++row) {
            std::ranges::for_each(
                kernel[row], [&](KernelWeight entry) { dense[row][entry.cell] = entry.weight; });
        }
        return toMatrix(viewOf(dense).mm(viewOf(local)));
    }
    std::vector<std::size_t> starts;
    std::vector<std::uint32_t> cells;
    std::vector<float> weights;
    for (const auto& row : kernel) {
        starts.push_back(cells.size());
        std::ranges::transform(row, std::back_inserter(cells), &KernelWeight::cell);
        std::ranges::transform(row, std::back_inserter(weights), &KernelWeight::weight);
    }
    namespace functional = torch::nn::functional;
    const auto sum = functional::EmbeddingBagFuncOptions()
                         .mode(torch::kSum)
                         .offsets(toIndices(starts, torch::kCPU))
                         .per_sample_weights(torch::tensor(weights));
    return toMatrix(functional::embedding_bag(toIndices(cells, torch::kCPU), viewOf(local), sum));
}

std::vector<GeneNetworks::Link> sparseNetwork(std::span<float> covariance, std::size_t genes) {
    graphicalLasso(covariance, genes, penalty);
    const std::span<const float> precision = covariance;
    std::vector<GeneNetworks::Link> links;
    for (std::size_t i = 0; i < genes; ++i) {
        for (std::size_t j = i + 1; j < genes; ++j) {
            const float entry = (precision[i * genes + j] + precision[j * genes + i]) / 2;
            if (entry != 0) {
                links.push_back(
                    {.first = static_cast<std::uint16_t>(i),
                     .second = static_cast<std::uint16_t>(j),
                     .partialCorrelation =
                         -entry / std::sqrt(precision[i * genes + i] * precision[j * genes + j])});
            }
        }
    }
    return links;
}

} // namespace

Matrix principalComponents(const Matrix& values, std::size_t count, const RunOptions& run) {
    startRun(run);
    const Tensor centred = (viewOf(values) - viewOf(values).mean(0)).to(torch::kDouble);
    const Tensor axes = std::get<1>(torch::linalg_eigh(centred.t().mm(centred)));
    const auto kept = static_cast<std::int64_t>(std::min(count, values.columns));
    return toMatrix(centred.mm(axes.narrow(1, axes.size(1) - kept, kept)));
}

GeneNetworks inferGeneNetworks(const Matrix& expression, const CellKernel& kernel,
                               const RunOptions& run, const Job& job) {
    startRun(run);
    const std::size_t genes = expression.columns;
    job.report("Correlating genes");
    const Matrix local(expression.rows, genes * genes);
    parallelFor(expression.rows, 8, job, [&](std::size_t cell) {
        viewOf(local)[static_cast<std::int64_t>(cell)].copy_(
            repaired(rankCorrelation(neighbourhoodOf(kernel[cell], expression))).flatten());
    });

    constexpr std::size_t cellsAtOnce = 256;
    GeneNetworks networks{.geneCount = genes};
    for (std::size_t begin = 0; begin < expression.rows; begin += cellsAtOnce) {
        job.report("Inferring gene networks", begin, expression.rows);
        Matrix covariances = smoothed(
            local,
            std::span(kernel).subspan(begin, std::min(cellsAtOnce, expression.rows - begin)));
        std::vector<std::vector<GeneNetworks::Link>> links(covariances.rows);
        parallelFor(links.size(), 2, job,
                    [&](std::size_t i) { links[i] = sparseNetwork(covariances[i], genes); });
        for (const auto& row : links) {
            networks.cells.addRow(row);
        }
    }
    return networks;
}

} // namespace juxta
