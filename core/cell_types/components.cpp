#include "core/cell_types/components.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/genes/normalise.h"

#include <Eigen/Eigenvalues>

namespace juxta {
namespace {

using Axes = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>; // Genes by axes

constexpr std::size_t mostCellsForAxes = 40'000;
constexpr std::size_t spareAxes = 18;
constexpr int powerSteps = 8;

/// The cells that give the axes.
class Sample {
public:
    Sample(const Expression& normalised, std::vector<std::uint32_t> cells)
        : rows_(&normalised.cells), cells_(std::move(cells)) {
        std::ranges::sort(cells_);
        Eigen::RowVectorXd sums = Eigen::RowVectorXd::Zero(std::ssize(normalised.genes));
        for (const std::uint32_t cell : cells_) {
            for (const auto [gene, value] : (*rows_)[cell]) {
                sums[gene] += value;
            }
        }
        mean_ = (sums / static_cast<double>(cells_.size())).cast<float>();
    }

    [[nodiscard]] Eigen::RowVectorXf centreOn(const Axes& axes) const { return mean_ * axes; }

    [[nodiscard]] Eigen::RowVectorXf scoresOf(std::uint32_t cell, const Axes& axes,
                                              const Eigen::RowVectorXf& centre) const {
        Eigen::RowVectorXf scores = -centre;
        for (const auto [gene, value] : (*rows_)[cell]) {
            scores += value * axes.row(gene);
        }
        return scores;
    }

    /// Without forming the covariance, which would be dense.
    [[nodiscard]] Eigen::MatrixXd covarianceTimes(const Eigen::MatrixXd& basis,
                                                  const Job& job) const {
        constexpr std::size_t cellsPerPart = 1024;
        const Axes axes = basis.cast<float>();
        const Eigen::RowVectorXf centre = centreOn(axes);
        std::vector<Axes> parts(cells_.size() / cellsPerPart + 1,
                                Axes::Zero(axes.rows(), axes.cols()));
        parallelFor(cells_.size(), cellsPerPart, job, [&](std::size_t i) {
            const Eigen::RowVectorXf scores = scoresOf(cells_[i], axes, centre);
            for (const auto [gene, value] : (*rows_)[cells_[i]]) {
                parts[i / cellsPerPart].row(gene) += value * scores;
            }
        });
        Eigen::MatrixXd product = Eigen::MatrixXd::Zero(axes.rows(), axes.cols());
        for (const Axes& part : parts) {
            product += part.cast<double>();
        }
        return product / static_cast<double>(cells_.size());
    }

private:
    const Ragged<Expression::Entry>* rows_;
    std::vector<std::uint32_t> cells_;
    Eigen::RowVectorXf mean_;
};

Eigen::MatrixXd orthonormal(const Eigen::MatrixXd& columns) {
    return columns.householderQr().householderQ() *
           Eigen::MatrixXd::Identity(columns.rows(), columns.cols());
}

} // namespace

std::vector<std::uint32_t> variableGenes(const Expression& normalised, std::size_t count) {
    constexpr std::size_t genesPerBin = 200;
    const GeneStatistics statistics = geneStatistics(normalised);
    const std::vector<std::uint32_t> byMean = descendingOrder(statistics.mean);
    std::vector<double> excess(byMean.size());
    for (std::size_t first = 0; first < byMean.size(); first += genesPerBin) {
        const auto bin =
            std::span(byMean).subspan(first, std::min(genesPerBin, byMean.size() - first));
        // The variance of noise grows with the mean, even within a bin.
        const auto scaleOf = [&](std::uint32_t gene) {
            return normalised.kind == ValueKind::Scaled ? 1 : statistics.mean[gene] + 1e-9;
        };
        std::vector<double> ratios(bin.size());
        std::ranges::transform(bin, ratios.begin(), [&](std::uint32_t gene) {
            return statistics.variance[gene] / scaleOf(gene);
        });
        const double usual = quantile(std::move(ratios), 0.25);
        for (const std::uint32_t gene : bin) {
            excess[gene] = statistics.variance[gene] - usual * scaleOf(gene);
        }
    }
    std::vector<std::uint32_t> genes = descendingOrder(excess);
    genes.resize(std::min(count, genes.size()));
    std::ranges::sort(genes);
    return genes;
}

// Subspace iteration (Halko, Martinsson and Tropp 2011).
Matrix principalComponents(const Expression& normalised, std::span<const std::uint32_t> cells,
                           std::size_t count, std::uint64_t seed, const Job& job) {
    const std::size_t genes = normalised.genes.size();
    Matrix components(cells.size(), std::min(count, genes));
    if (components.values.empty()) {
        return components;
    }
    Random random(seed);
    const Sample sample(normalised,
                        random.pick(std::vector(cells.begin(), cells.end()), mostCellsForAxes));
    Eigen::MatrixXd product(genes, std::min(count + spareAxes, genes));
    std::ranges::generate(std::span(product.data(), product.size()),
                          [&] { return random.normal(); });
    Eigen::MatrixXd basis;
    for (int step = 0; step < powerSteps; ++step) {
        job.report("Finding principal components", step, powerSteps);
        basis = orthonormal(product);
        product = sample.covarianceTimes(basis, job);
    }
    // Lazy products, since the blocked ones round differently on other numbers of threads.
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
        Eigen::MatrixXd(basis.transpose().lazyProduct(product)));
    const auto kept = static_cast<Eigen::Index>(components.columns);
    const Eigen::MatrixXd strongest = solver.eigenvectors().rightCols(kept).rowwise().reverse();
    const Axes axes = basis.lazyProduct(strongest).cast<float>();
    const Eigen::RowVectorXf centre = sample.centreOn(axes);
    parallelFor(cells.size(), 1024, job, [&](std::size_t row) {
        Eigen::RowVectorXf::Map(components[row].data(), kept) =
            sample.scoresOf(cells[row], axes, centre);
    });
    return components;
}

} // namespace juxta
