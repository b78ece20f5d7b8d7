#include "core/signalling/spill_over.h"

#include "core/base/parallel.h"

#include <Eigen/Dense>
#include <map>
#include <ranges>
#include <utility>

namespace juxta {
namespace {

constexpr double highestRate = 0.3;
/// Types with fewer contacts than about this take their rate mostly from the whole tissue.
constexpr double priorContacts = 30;

/// Adds each gene's share of the cell.
void addShares(const Expression& expression, std::uint32_t cell, double weight,
               std::span<float> sums) {
    double total = 0;
    for (const auto& entry : expression.cells[cell]) {
        total += linearValue(entry.value, expression.kind);
    }
    for (const auto [gene, value] : expression.cells[cell]) {
        sums[gene] += static_cast<float>(weight * linearValue(value, expression.kind) / total);
    }
}

using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The normal equations for one host type's rates. All donors are fitted together, since a
/// neighbour of one type takes the place of another, whose spill-over is then missing.
struct Regression {
    std::vector<std::int32_t> donors; ///< The other types that it touches
    Eigen::MatrixXd design;
    Eigen::VectorXd response;
};

Regression regressionOf(std::int32_t host, std::span<const std::uint32_t> members,
                        const Dataset& dataset, const IndexRows& adjacency,
                        const Matrix& profiles) {
    const auto types = static_cast<Eigen::Index>(profiles.rows);
    const auto genes = static_cast<Eigen::Index>(profiles.columns);
    Matrix sums(types, genes);
    Eigen::VectorXd contacts = Eigen::VectorXd::Zero(types);
    Eigen::MatrixXd together = Eigen::MatrixXd::Zero(types, types);
    for (const std::uint32_t cell : members) {
        std::map<std::int32_t, double> touched;
        for (const std::uint32_t neighbour : adjacency[cell]) {
            ++touched[dataset.cells.types.codes[neighbour]];
        }
        touched.erase(noLabel);
        touched.erase(host);
        for (const auto [donor, count] : touched) {
            addShares(dataset.expression, cell, count, sums[donor]);
            contacts[donor] += count;
            for (const auto [other, otherCount] : touched) {
                together(donor, other) += count * otherCount;
            }
        }
    }
    Regression fit;
    std::ranges::copy_if(std::views::iota(0, static_cast<std::int32_t>(types)),
                         std::back_inserter(fit.donors),
                         [&](auto type) { return contacts[type] > 0; });
    const Eigen::Map<const Rows> all(profiles.values.data(), types, genes);
    const Rows steps = all(fit.donors, Eigen::placeholders::all).rowwise() - all.row(host);
    // A row gives how far a change of profile goes towards its donor. Counts vary with their mean,
    // so common genes would otherwise decide.
    Rows towards = steps.array() / ((steps.rowwise() + 2 * all.row(host)).array() + 1e-9F);
    towards.array().colwise() /= towards.cwiseProduct(steps).rowwise().sum().array() + 1e-30F;

    const Eigen::VectorXd counts = contacts(fit.donors);
    const Rows moved = Eigen::Map<const Rows>(sums.values.data(), types,
                                              genes)(fit.donors, Eigen::placeholders::all) -
                       counts.cast<float>() * all.row(host);
    fit.response = towards.cwiseProduct(moved).rowwise().sum().cast<double>();
    fit.design = (together(fit.donors, fit.donors) - counts * counts.transpose() / members.size())
                     .cwiseProduct((towards * steps.transpose()).cast<double>());
    return fit;
}

} // namespace

Matrix spillOverRates(const Dataset& dataset, const IndexRows& adjacency, const Job& job) {
    const std::size_t types = dataset.cells.types.names.size();
    std::vector<std::int32_t> codes = dataset.cells.types.codes;
    for (std::size_t cell = 0; cell < codes.size(); ++cell) {
        codes[cell] = dataset.expression.cells[cell].empty() ? noLabel : codes[cell];
    }
    const IndexRows byType = groupByLabel(codes, types);
    Matrix profiles(types, dataset.expression.genes.size());
    parallelFor(types, 1, job, [&](std::size_t type) {
        for (const std::uint32_t cell : byType[type]) {
            addShares(dataset.expression, cell, 1.0 / byType[type].size(), profiles[type]);
        }
    });
    std::vector<Regression> fits(types);
    parallelFor(types, 1, job, [&](std::size_t host) {
        fits[host] = regressionOf(static_cast<std::int32_t>(host), byType[host], dataset, adjacency,
                                  profiles);
    });

    double response = 0;
    double design = 1e-9;
    for (const Regression& fit : fits) {
        response += fit.response.sum();
        design += fit.design.sum();
    }
    Matrix rates(types, types);
    for (std::size_t host = 0; host < types; ++host) {
        Regression& fit = fits[host];
        if (fit.donors.empty()) {
            continue;
        }
        fit.design.diagonal().array() += priorContacts;
        fit.response.array() += priorContacts * response / design;
        const Eigen::VectorXd solved = fit.design.partialPivLu().solve(fit.response);
        for (std::size_t at = 0; at < fit.donors.size(); ++at) {
            rates[host][fit.donors[at]] =
                static_cast<float>(std::clamp(solved[at], 0.0, highestRate));
        }
    }
    return rates;
}

SparseRows withoutSpillOver(const PairLevels& levels, const std::vector<bool>& wanted,
                            const Labels& types, const IndexRows& adjacency, const Matrix& rates,
                            const Job& job) {
    return rowsInParallel(
        levels.cells.size(), job, [&](std::size_t begin, std::size_t end, SparseRows& rows) {
            std::vector<float> sums(wanted.size());
            const auto add = [&](std::size_t cell, float weight) {
                for (const auto [partner, level] : levels.cells[cell]) {
                    sums[partner] += wanted[partner] ? weight * level : 0;
                }
            };
            for (std::size_t cell = begin; cell < end; ++cell) {
                float own = 1;
                for (const std::uint32_t neighbour : adjacency[cell]) {
                    if (types.codes[cell] != noLabel && types.codes[neighbour] != noLabel) {
                        const float rate = rates[types.codes[cell]][types.codes[neighbour]];
                        add(neighbour, -rate);
                        own += rate;
                    }
                }
                add(cell, own);
                for (std::uint32_t partner = 0; partner < sums.size(); ++partner) {
                    if (sums[partner] != 0) {
                        rows.values.push_back(
                            {.gene = partner, .value = std::exchange(sums[partner], 0)});
                    }
                }
                rows.endRow();
            }
        });
}

} // namespace juxta
