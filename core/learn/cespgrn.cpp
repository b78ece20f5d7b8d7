#include "core/learn/cespgrn.h"

#include "core/base/parallel.h"
#include "core/learn/cpu_kernels.h"
#include "core/learn/graphical_lasso.h"
#include "core/learn/local_correlations.h"

namespace juxta {
namespace {

constexpr float penalty = 0.1F;

/// The kernel's average of the rows of `local`, for some cells.
Matrix averaged(const Tensor& local, const Matrix& kernel) {
    if (!local.is_cpu()) {
        return toMatrix(viewOf(kernel).to(local.device()).mm(local));
    }
    constexpr std::size_t rowsInCache = 64;
    Matrix sums(kernel.rows, local.size(1));
    for (std::size_t first = 0; first < kernel.columns; first += rowsInCache) {
        cpu::multiply({.rows = sums.rows,
                       .inner = std::min(rowsInCache, kernel.columns - first),
                       .columns = sums.columns,
                       .left = &kernel.values[first],
                       .leftRowStep = kernel.columns,
                       .leftInnerStep = 1,
                       .right = &floatsOf(local)[first * sums.columns],
                       .start = sums.values.data(),
                       .startRowStep = sums.columns,
                       .out = sums.values.data()});
    }
    return sums;
}

Matrix unpacked(const Matrix& sums, std::size_t genes) {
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
    const std::size_t genes = expression.columns;
    job.report("Correlating genes");
    const Tensor local = localCorrelations(expression, kernel, startRun(run), job);

    constexpr std::size_t cellsPerTask = 4 * lassosAtOnce;
    const std::size_t cellsPerReport = cellsPerTask * 8 * threadCount();
    std::vector<std::vector<GeneNetworks::Link>> links(kernel.landmarks.size());
    for (std::size_t done = 0; done < links.size(); done += cellsPerReport) {
        job.report("Inferring gene networks", done, links.size());
        parallelRanges(std::min(cellsPerReport, links.size() - done), cellsPerTask,
                       [&](std::size_t begin, std::size_t end) {
                           job.throwIfCancelled();
                           const auto cells =
                               std::span(kernel.landmarks).subspan(done + begin, end - begin);
                           Matrix matrices =
                               unpacked(averaged(local, kernel.weightsFor(cells)), genes);
                           graphicalLasso(matrices.values, genes, penalty);
                           for (std::size_t i = 0; i < matrices.rows; ++i) {
                               links[done + begin + i] = linksIn(matrices[i], genes);
                           }
                       });
    }
    return {.geneCount = genes, .cells = Ragged<GeneNetworks::Link>::from(links)};
}

} // namespace juxta
