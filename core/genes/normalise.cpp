#include "core/genes/normalise.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/data/labels.h"

namespace juxta {

Expression logNormalised(const Expression& expression) {
    Expression result = expression;
    if (expression.kind == ValueKind::Logged || expression.kind == ValueKind::Scaled) {
        return result;
    }
    std::vector<double> totals(expression.cells.size());
    for (std::size_t cell = 0; cell < totals.size(); ++cell) {
        for (const auto& entry : expression.cells[cell]) {
            totals[cell] += entry.value;
        }
    }
    std::vector<double> filled = totals;
    std::erase(filled, 0);
    const double target = median(filled);
    for (std::size_t cell = 0; cell < totals.size(); ++cell) {
        for (std::size_t at = result.cells.offsets[cell]; at < result.cells.offsets[cell + 1];
             ++at) {
            float& value = result.cells.values[at].value;
            value = std::log1p(static_cast<float>(value * target / totals[cell]));
        }
    }
    result.kind = ValueKind::Logged;
    return result;
}

GeneStatistics geneStatistics(const Expression& expression) {
    GeneStatistics result{.mean = std::vector<double>(expression.genes.size()),
                          .variance = std::vector<double>(expression.genes.size())};
    const double cells = expression.cells.size();
    for (const auto [gene, value] : expression.cells.values) {
        result.mean[gene] += value / cells;
        result.variance[gene] += value / cells * value;
    }
    for (std::size_t gene = 0; gene < result.mean.size(); ++gene) {
        result.variance[gene] -= result.mean[gene] * result.mean[gene];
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
    for (std::size_t cell = 0; cell < result.rows; ++cell) {
        for (const auto [gene, value] : expression.cells[cell]) {
            if (columnOf[gene] != noLabel) {
                result[cell][columnOf[gene]] += value;
            }
        }
    }
    return result;
}

void standardiseColumns(Matrix& matrix) {
    std::vector<double> means(matrix.columns);
    std::vector<double> squares(matrix.columns);
    const auto forEach = [&](const auto& visit) {
        for (std::size_t row = 0; row < matrix.rows; ++row) {
            for (std::size_t column = 0; column < matrix.columns; ++column) {
                visit(matrix[row][column], column);
            }
        }
    };
    forEach([&](float value, std::size_t column) { means[column] += value; });
    forEach([&](float& value, std::size_t column) {
        value -= static_cast<float>(means[column] / matrix.rows);
        squares[column] += static_cast<double>(value) * value;
    });
    forEach([&](float& value, std::size_t column) {
        value = squares[column] > 0
                    ? static_cast<float>(value / std::sqrt(squares[column] / matrix.rows))
                    : 0;
    });
}

} // namespace juxta
