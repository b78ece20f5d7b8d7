#include "core/learn/graphical_lasso.h"

#include "core/learn/vectorise.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace juxta {
namespace {

constexpr float tolerance = 1e-5F;
constexpr int mostSweeps = 100;
constexpr std::size_t lanes = 16;

/// Rows are padded to whole vectors, which is what makes the updates fast.
struct Problem {
    std::size_t size;
    std::size_t stride;
    float penalty;
    const float* sample;
    std::vector<float> estimate;     ///< W, which converges to the inverse of Theta
    std::vector<float> coefficients; ///< Row j: the lasso of variable j on the others
    std::vector<float> fitted;       ///< W times the current row of coefficients
    std::vector<float> inverseDiagonal;
};

[[gnu::always_inline]] inline void addRow(Problem& p, std::size_t row, float factor) {
    const float* source = &p.estimate[row * p.stride];
    float* target = p.fitted.data();
    for (std::size_t block = 0; block < p.stride; block += lanes) {
#pragma omp simd
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            target[block + lane] += factor * source[block + lane];
        }
    }
}

/// Solves the lasso of one column to `precision`, and returns the largest change in W.
JUXTA_VECTORISED float updateColumn(Problem& p, std::size_t j, float precision) {
    float* beta = &p.coefficients[j * p.size];
    std::ranges::fill(p.fitted, 0.0F);
    for (std::size_t k = 0; k < p.size; ++k) {
        addRow(p, k, beta[k]);
    }
    float moved = INFINITY;
    for (int pass = 0; pass < mostSweeps && moved > precision; ++pass) {
        moved = 0;
        for (std::size_t k = 0; k < p.size; ++k) {
            const float pull =
                p.sample[j * p.size + k] - p.fitted[k] + p.estimate[k * p.stride + k] * beta[k];
            const float next =
                (pull - std::clamp(pull, -p.penalty, p.penalty)) * p.inverseDiagonal[k];
            if (next != beta[k] && k != j) {
                addRow(p, k, next - beta[k]);
                moved = std::max(moved, std::abs(next - beta[k]));
                beta[k] = next;
            }
        }
    }
    float change = 0;
    for (std::size_t k = 0; k < p.size; ++k) {
        if (k != j) {
            change = std::max(change, std::abs(p.estimate[j * p.stride + k] - p.fitted[k]));
            p.estimate[j * p.stride + k] = p.estimate[k * p.stride + j] = p.fitted[k];
        }
    }
    return change;
}

} // namespace

void graphicalLasso(std::span<float> matrix, std::size_t size, float penalty) {
    const std::size_t stride = (size + lanes - 1) / lanes * lanes;
    Problem p{.size = size,
              .stride = stride,
              .penalty = penalty,
              .sample = matrix.data(),
              .estimate = std::vector<float>(size * stride),
              .coefficients = std::vector<float>(size * size),
              .fitted = std::vector<float>(stride),
              .inverseDiagonal = std::vector<float>(size)};
    for (std::size_t j = 0; j < size; ++j) {
        std::copy_n(&matrix[j * size], size, &p.estimate[j * stride]);
        p.estimate[j * stride + j] += penalty;
        p.inverseDiagonal[j] = 1 / p.estimate[j * stride + j];
    }
    float change = penalty;
    for (int sweep = 0; sweep < mostSweeps && change > tolerance; ++sweep) {
        // Early sweeps need not be solved more finely than W is known.
        const float precision = std::max(tolerance, change / 50);
        change = 0;
        for (std::size_t j = 0; j < size; ++j) {
            change = std::max(change, updateColumn(p, j, precision));
        }
    }
    for (std::size_t j = 0; j < size; ++j) {
        float residual = p.estimate[j * stride + j];
        for (std::size_t k = 0; k < size; ++k) {
            residual -= p.coefficients[j * size + k] * p.estimate[j * stride + k];
        }
        for (std::size_t k = 0; k < size; ++k) {
            matrix[j * size + k] = (k == j ? 1 : -p.coefficients[j * size + k]) / residual;
        }
    }
}

} // namespace juxta
