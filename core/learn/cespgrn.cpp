#include "core/learn/cespgrn.h"

#include "core/base/parallel.h"
#include "core/learn/cpu_kernels.h"
#include "core/learn/graphical_lasso.h"
#include "core/learn/tensors.h"
#include "core/learn/vectorise.h"

#include <numbers>

namespace juxta {
namespace {

constexpr float penalty = 0.1F;

/// Rows are padded with zeros to whole vectors, as cpu::multiply() needs.
std::size_t padded(std::size_t count, std::size_t widthStep = 16) {
    return (count + widthStep - 1) / widthStep * widthStep;
}

/// Of an entry with `column <= row`, when only that half of a symmetric matrix is kept.
std::size_t packedAt(std::size_t row, std::size_t column) {
    return row * (row + 1) / 2 + column;
}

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
            correlation[i][j] = correlation[j][i] =
                std::sin(std::numbers::pi_v<float> / 2 * agreeing[i][j] / (counted[i][j] + 1e-12F));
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
    if (values[0] > -1e-5F) {
        return;
    }
    for (std::size_t k = 0; k < genes && values[k] <= 0; ++k) {
        const auto vector = floatsOf(rows).subspan(k * genes, genes);
        for (std::size_t i = 0; i < genes; ++i) {
            const float factor = (1e-3F - values[k]) * vector[i];
            for (std::size_t j = 0; j <= i; ++j) {
                packed[packedAt(i, j)] += factor * vector[j];
            }
        }
    }
}

/// The kernel's average of the packed rows of `local` for some cells, unpacked.
Matrix smoothed(const Matrix& local, const Matrix& kernel, std::size_t genes) {
    constexpr std::size_t rowsInCache = 64;
    Matrix sums(kernel.rows, local.columns);
    for (std::size_t first = 0; first < local.rows; first += rowsInCache) {
        cpu::multiply({.rows = sums.rows,
                       .inner = std::min(rowsInCache, local.rows - first),
                       .columns = sums.columns,
                       .left = &kernel.values[first],
                       .leftRowStep = kernel.columns,
                       .leftInnerStep = 1,
                       .right = local[first].data(),
                       .start = sums.values.data(),
                       .startRowStep = sums.columns,
                       .out = sums.values.data()});
    }
    Matrix whole(sums.rows, genes * genes);
    for (std::size_t row = 0; row < whole.rows; ++row) {
        for (std::size_t i = 0; i < genes; ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                whole[row][i * genes + j] = whole[row][j * genes + i] = sums[row][packedAt(i, j)];
            }
        }
    }
    return whole;
}

std::vector<GeneNetworks::Link> linksIn(std::span<const float> precision, std::size_t genes) {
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

Matrix principalComponents(const Matrix& values, const Matrix& sample, std::size_t count,
                           const RunOptions& run) {
    startRun(run);
    const Tensor precise = viewOf(sample).to(torch::kDouble);
    const Tensor mean = precise.mean(0, true);
    const Tensor centred = precise - mean;
    const Tensor all = std::get<1>(torch::linalg_eigh(centred.t().mm(centred)));
    const auto kept = static_cast<std::int64_t>(std::min(count, values.columns));
    Matrix result(values.rows, padded(kept, cpu::widthStep));
    const Matrix axes(values.columns, result.columns);
    viewOf(axes).narrow(1, 0, kept).copy_(all.narrow(1, all.size(1) - kept, kept));
    const Matrix origin = toMatrix(-mean.mm(viewOf(axes).to(torch::kDouble)));
    parallelRanges(values.rows, 4096, [&](std::size_t begin, std::size_t end) {
        cpu::multiply({.rows = end - begin,
                       .inner = values.columns,
                       .columns = result.columns,
                       .left = values[begin].data(),
                       .leftRowStep = values.columns,
                       .leftInnerStep = 1,
                       .right = axes.values.data(),
                       .start = origin.values.data(),
                       .startRowStep = 0,
                       .out = result[begin].data()});
    });
    return result;
}

GeneNetworks inferGeneNetworks(const Matrix& expression, const CellKernel& kernel,
                               const RunOptions& run, const Job& job) {
    startRun(run);
    const std::size_t genes = expression.columns;
    job.report("Correlating genes");
    Matrix local(expression.rows, padded(packedAt(genes, 0)));
    parallelFor(expression.rows, 8, job, [&](std::size_t cell) {
        storeRepaired(rankCorrelation(neighbourhoodOf(kernel.heaviest[cell], expression), genes),
                      local[cell]);
    });

    constexpr std::size_t cellsPerTask = 4 * lassosAtOnce;
    const std::size_t cellsPerReport = cellsPerTask * 8 * threadCount();
    std::vector<std::vector<GeneNetworks::Link>> links(kernel.landmarks.size());
    for (std::size_t done = 0; done < links.size(); done += cellsPerReport) {
        job.report("Inferring gene networks", done, links.size());
        parallelRanges(std::min(cellsPerReport, links.size() - done), cellsPerTask,
                       [&](std::size_t begin, std::size_t end) {
                           job.throwIfCancelled();
                           Matrix matrices = smoothed(
                               local,
                               kernel.weightsFor(
                                   std::span(kernel.landmarks).subspan(done + begin, end - begin)),
                               genes);
                           graphicalLasso(matrices.values, genes, penalty);
                           for (std::size_t i = 0; i < matrices.rows; ++i) {
                               links[done + begin + i] = linksIn(matrices[i], genes);
                           }
                       });
    }
    return {.geneCount = genes, .cells = Ragged<GeneNetworks::Link>::from(links)};
}

} // namespace juxta
