#include "core/genes/normalise.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/data/labels.h"

namespace juxta {
namespace {

constexpr std::size_t rowsPerRange = 2048;

template <typename Work>
void forEachRow(std::size_t rows, const Work& work) {
    parallelFor(rows, rowsPerRange, Job(), work);
}

/// `add(row, sums)` adds a row to `width` sums. The parts, and so the rounding, do not depend on
/// the number of threads.
template <typename Add>
std::vector<double> meansOverRows(std::size_t rows, std::size_t width, const Add& add) {
    constexpr std::size_t mostParts = 64;
    const std::size_t rowsPerPart = std::max(rowsPerRange, rows / mostParts + 1);
    std::vector parts(rows / rowsPerPart + 1, std::vector<double>(width));
    parallelRanges(rows, rowsPerPart, [&](std::size_t begin, std::size_t end) {
        const std::span<double> sums = parts[begin / rowsPerPart];
        for (std::size_t row = begin; row < end; ++row) {
            add(row, sums);
        }
    });
    std::vector<double> means(width);
    for (const auto& part : parts) {
        std::ranges::transform(means, part, means.begin(), std::plus());
    }
    for (double& mean : means) {
        mean /= std::max<std::size_t>(rows, 1);
    }
    return means;
}

} // namespace

Expression logNormalised(const Expression& expression) {
    Expression result = expression;
    if (expression.kind == ValueKind::Logged || expression.kind == ValueKind::Scaled) {
        return result;
    }
    std::vector<double> totals(expression.cells.size());
    forEachRow(totals.size(), [&](std::size_t cell) {
        double total = 0;
        for (const auto& entry : expression.cells[cell]) {
            total += entry.value;
        }
        totals[cell] = total;
    });
    std::vector<double> filled = totals;
    std::erase(filled, 0);
    const double target = median(std::move(filled));
    forEachRow(totals.size(), [&](std::size_t cell) {
        const auto logged = [&](float value) {
            return std::log1p(static_cast<float>(value * target / totals[cell]));
        };
        const float loggedOne = logged(1); // By far the commonest count
        for (std::size_t at = result.cells.offsets[cell]; at < result.cells.offsets[cell + 1];
             ++at) {
            float& value = result.cells.values[at].value;
            value = value == 1 ? loggedOne : logged(value);
        }
    });
    result.kind = ValueKind::Logged;
    return result;
}

GeneStatistics geneStatistics(const Expression& expression) {
    const std::size_t genes = expression.genes.size();
    const std::vector<double> moments =
        meansOverRows(expression.cells.size(), 2 * genes, [&](std::size_t cell, auto sums) {
            for (const auto [gene, value] : expression.cells[cell]) {
                sums[gene] += value;
                sums[genes + gene] += static_cast<double>(value) * value;
            }
        });
    GeneStatistics result{.mean = std::vector<double>(genes),
                          .variance = std::vector<double>(genes)};
    for (std::size_t gene = 0; gene < genes; ++gene) {
        result.mean[gene] = moments[gene];
        result.variance[gene] = moments[genes + gene] - moments[gene] * moments[gene];
    }
    return result;
}

std::vector<std::uint32_t> findGenes(const Expression& expression,
                                     const std::vector<std::string>& names) {
    const auto exactly = matchNames(names, expression.genes);
    const auto loosely = matchNames(eachInLowerCase(names), eachInLowerCase(expression.genes));
    std::vector<std::uint32_t> genes(names.size());
    std::ranges::transform(exactly, loosely, genes.begin(), [](auto exact, auto loose) {
        return static_cast<std::uint32_t>(exact != noLabel ? exact : loose);
    });
    return genes;
}

Matrix denseColumns(const Expression& expression, std::span<const std::uint32_t> genes) {
    std::vector<std::int32_t> columnOf(expression.genes.size(), noLabel);
    for (std::size_t column = 0; column < genes.size(); ++column) {
        if (genes[column] != absentGene) {
            columnOf[genes[column]] = static_cast<std::int32_t>(column);
        }
    }
    Matrix result(expression.cells.size(), genes.size());
    forEachRow(result.rows, [&](std::size_t cell) {
        for (const auto [gene, value] : expression.cells[cell]) {
            if (columnOf[gene] != noLabel) {
                result[cell][columnOf[gene]] += value;
            }
        }
    });
    return result;
}

void standardiseColumns(Matrix& matrix) {
    const std::vector<double> means =
        meansOverRows(matrix.rows, matrix.columns, [&](std::size_t row, auto sums) {
            std::ranges::transform(sums, matrix[row], sums.begin(), std::plus());
        });
    std::vector<double> scales =
        meansOverRows(matrix.rows, matrix.columns, [&](std::size_t row, auto sums) {
            const std::span<float> values = matrix[row];
            for (std::size_t column = 0; column < values.size(); ++column) {
                values[column] -= static_cast<float>(means[column]);
                sums[column] += static_cast<double>(values[column]) * values[column];
            }
        });
    for (double& scale : scales) {
        scale = scale > 0 ? 1 / std::sqrt(scale) : 0;
    }
    forEachRow(matrix.rows, [&](std::size_t row) {
        std::ranges::transform(matrix[row], scales, matrix[row].begin(), std::multiplies());
    });
}

} // namespace juxta
