#include "core/learn/local_correlations.h"

#include "core/base/parallel.h"
#include "core/learn/cpu_kernels.h"
#include "core/learn/cuda_kernels.h"
#include "core/learn/vectorise.h"

#include <numbers>

namespace juxta {
namespace {

constexpr float roundingError = 1e-5F;
constexpr float raisedEigenvalue = 1e-3F;
/// Stands for the weight of the pairs where two genes are never both expressed.
constexpr float noPairs = 1e-12F;

/// The cells that weigh most for one cell, with weights that sum to 1.
struct Neighbourhood {
    Matrix values;
    std::vector<float> weights;
};

Neighbourhood neighbourhoodOf(std::span<const KernelWeight> cells, const Matrix& expression) {
    Neighbourhood result{.values = Matrix(cells.size(), padded(expression.columns))};
    for (const auto [cell, weight] : cells) {
        std::ranges::copy(expression[cell], result.values[result.weights.size()].begin());
        result.weights.push_back(weight);
    }
    return result;
}

/// For each pair of cells and each gene: the pair's weight where both express the gene, and that
/// with the sign of their difference.
JUXTA_VECTORISED void comparePairs(const Neighbourhood& near, float* present, float* signs) {
    const std::size_t genes = near.values.columns;
    for (std::size_t p = 0; p < near.values.rows; ++p) {
        for (std::size_t q = 0; q < p; ++q, present += genes, signs += genes) {
            // Each pair stands for both of its orders. A weight is squared later, and one that
            // would then be denormal is far too small to count.
            const float product = std::sqrt(2 * near.weights[p]) * std::sqrt(near.weights[q]);
            const float weight = product > 1e-15F ? product : 0;
            const float* first = near.values[p].data();
            const float* second = near.values[q].data();
#pragma omp simd
            for (std::size_t gene = 0; gene < genes; ++gene) {
                const float a = first[gene];
                const float b = second[gene];
                const float counted = (a != 0 ? weight : 0) * (b != 0 ? 1.0F : 0);
                present[gene] = counted;
                signs[gene] = (a > b ? counted : 0) - (a < b ? counted : 0);
            }
        }
    }
}

/// The products of all pairs of columns.
Matrix gramOf(const Matrix& matrix) {
    Matrix gram(matrix.columns, matrix.columns);
    cpu::multiply({.rows = gram.rows,
                   .inner = matrix.rows,
                   .columns = gram.columns,
                   .left = matrix.values.data(),
                   .leftRowStep = 1,
                   .leftInnerStep = matrix.columns,
                   .right = matrix.values.data(),
                   .start = nullptr,
                   .startRowStep = 0,
                   .out = gram.values.data()});
    return gram;
}

/// sin(pi tau / 2), where zeros count as missing and ties stay in the denominator.
Matrix rankCorrelation(const Neighbourhood& near, std::size_t genes) {
    const std::size_t size = near.values.rows;
    Matrix present(size * (size - 1) / 2, near.values.columns);
    Matrix signs(present.rows, present.columns);
    comparePairs(near, present.values.data(), signs.values.data());
    const Matrix agreeing = gramOf(signs);
    const Matrix counted = gramOf(present);
    Matrix correlation(genes, genes);
    for (std::size_t i = 0; i < genes; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            correlation[i][j] = correlation[j][i] = std::sin(
                std::numbers::pi_v<float> / 2 * agreeing[i][j] / (counted[i][j] + noPairs));
        }
        correlation[i][i] = 1;
    }
    return correlation;
}

/// Raises the eigenvalues that are not positive, and packs the result.
void storeRepaired(const Matrix& correlation, std::span<float> packed) {
    const std::size_t genes = correlation.rows;
    for (std::size_t i = 0; i < genes; ++i) {
        std::ranges::copy(correlation[i].first(i + 1), &packed[packedAt(i, 0)]);
    }
    const auto [eigenvalues, columns] = torch::linalg_eigh(viewOf(correlation));
    const Tensor rows = columns.t().contiguous();
    const std::span<const float> values = floatsOf(eigenvalues);
    if (values[0] > -roundingError) {
        return;
    }
    for (std::size_t k = 0; k < genes && values[k] <= 0; ++k) {
        const auto vector = floatsOf(rows).subspan(k * genes, genes);
        for (std::size_t i = 0; i < genes; ++i) {
            const float factor = (raisedEigenvalue - values[k]) * vector[i];
            for (std::size_t j = 0; j <= i; ++j) {
                packed[packedAt(i, j)] += factor * vector[j];
            }
        }
    }
}

/// As rankCorrelation() and storeRepaired(), from cells by neighbours by genes.
Tensor repairedCorrelations(const Tensor& values, const Tensor& weights) {
    const Tensor pairs = torch::tril_indices(values.size(1), values.size(1), -1,
                                             values.options().dtype(torch::kInt64));
    const Tensor first = values.index_select(1, pairs[0]);
    const Tensor second = values.index_select(1, pairs[1]);
    const Tensor roots = weights.sqrt().unsqueeze(2);
    const Tensor present =
        (first != 0).logical_and(second != 0) *
        (roots.index_select(1, pairs[0]) * roots.index_select(1, pairs[1]) * std::numbers::sqrt2);
    const Tensor signs = present * (first - second).sign();
    const Tensor correlations =
        (signs.mT().bmm(signs) / (present.mT().bmm(present) + noPairs) * (std::numbers::pi / 2))
            .sin();
    correlations.diagonal(0, 1, 2).fill_(1);
    const auto [eigenvalues, vectors] = torch::linalg_eigh(correlations);
    const Tensor raises = (raisedEigenvalue - eigenvalues) * (eigenvalues <= 0) *
                          (eigenvalues.narrow(1, 0, 1) <= -roundingError);
    return correlations.baddbmm(vectors * raises.unsqueeze(1), vectors.mT());
}

/// In each of the dozen arrays that a batch holds at once.
std::int64_t floatsInBatch(torch::Device device) {
    if constexpr (cuda::isBuilt) {
        if (device.is_cuda()) {
            const c10::DeviceGuard guard(device);
            // Capped, since a large batch keeps a cancellation waiting.
            return std::min<std::int64_t>(cuda::freeBytes() / (24 * sizeof(float)), 1 << 26);
        }
    }
    return 1 << 24;
}

} // namespace

Tensor localCorrelations(const Matrix& expression, const CellKernel& kernel, torch::Device device,
                         const Job& job) {
    if (!device.is_cpu()) {
        return composed::localCorrelations(expression, kernel, device, job);
    }
    const std::size_t width = padded(packedAt(expression.columns, 0));
    Tensor local = torch::zeros({std::ssize(kernel.heaviest), static_cast<std::int64_t>(width)});
    parallelFor(expression.rows, 8, job, [&](std::size_t cell) {
        storeRepaired(
            rankCorrelation(neighbourhoodOf(kernel.heaviest[cell], expression), expression.columns),
            floatsOf(local).subspan(cell * width, width));
    });
    return local;
}

Tensor composed::localCorrelations(const Matrix& expression, const CellKernel& kernel,
                                   torch::Device device, const Job& job) {
    constexpr auto size = static_cast<std::int64_t>(CellKernel::neighbourhoodSize);

    const std::int64_t cells = std::ssize(kernel.heaviest);
    const auto genes = static_cast<std::int64_t>(expression.columns);
    // A small neighbourhood is filled up with cells of no weight.
    std::vector<std::uint32_t> members(cells * size);
    Matrix weights(cells, size);
    for (std::int64_t cell = 0; cell < cells; ++cell) {
        std::ranges::transform(kernel.heaviest[cell], &members[cell * size], &KernelWeight::cell);
        std::ranges::transform(kernel.heaviest[cell], weights[cell].begin(), &KernelWeight::weight);
    }
    const Tensor values = sentTo(device, viewOf(expression));
    const Tensor allMembers = toIndices(members, device).view({cells, size});
    const Tensor allWeights = sentTo(device, viewOf(weights));
    const Tensor half = torch::tril_indices(genes, genes, 0, allMembers.options());
    Tensor local = values.new_zeros({cells, static_cast<std::int64_t>(padded(half.size(1)))});
    std::int64_t batch = floatsInBatch(device) / (genes * std::max(genes, size * size / 2)) + 1;
    for (std::int64_t begin = 0; begin < cells;) {
        job.throwIfCancelled();
        const auto own = [&](const Tensor& all) { return all.slice(0, begin, begin + batch); };
        try {
            own(local)
                .narrow(1, 0, half.size(1))
                .copy_(repairedCorrelations(values.index({own(allMembers)}), own(allWeights))
                           .flatten(1)
                           .index_select(1, half[0] * genes + half[1]));
            begin += batch;
        } catch (const c10::OutOfMemoryError&) {
            if (batch /= 2; batch == 0) {
                throw;
            }
        }
    }
    return local;
}

} // namespace juxta
