#include "core/signalling/spill_over.h"

#include "core/base/parallel.h"

#include <map>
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

/// A regression on the number of a donor type's cells that each host touches.
struct Slope {
    double covariance = 0;
    double variance = 0;
};

/// How far `sum`, of the hosts in so many contacts, lies from their mean towards the donor.
double stepTowards(std::span<const float> host, std::span<const float> donor,
                   std::span<const float> sum, double contacts) {
    double along = 0;
    double length = 1e-30;
    for (std::size_t gene = 0; gene < host.size(); ++gene) {
        // Counts vary with their mean, so common genes would otherwise decide.
        const double weighted = (donor[gene] - host[gene]) / (donor[gene] + host[gene] + 1e-9);
        along += weighted * (sum[gene] - contacts * host[gene]);
        length += weighted * (donor[gene] - host[gene]);
    }
    return along / length;
}

std::vector<Slope> slopesOfHost(std::size_t host, std::span<const std::uint32_t> members,
                                const Dataset& dataset, const IndexRows& adjacency,
                                const Matrix& profiles) {
    Matrix sums(profiles.rows, profiles.columns);
    std::vector<double> contacts(profiles.rows);
    std::vector<Slope> slopes(profiles.rows);
    for (const std::uint32_t cell : members) {
        std::map<std::int32_t, double> touched;
        for (const std::uint32_t neighbour : adjacency[cell]) {
            ++touched[dataset.cells.types.codes[neighbour]];
        }
        touched.erase(noLabel);
        touched.erase(static_cast<std::int32_t>(host));
        for (const auto [donor, count] : touched) {
            addShares(dataset.expression, cell, count, sums[donor]);
            contacts[donor] += count;
            slopes[donor].variance += count * count;
        }
    }
    for (std::size_t donor = 0; donor < slopes.size(); ++donor) {
        if (contacts[donor] > 0) {
            slopes[donor].variance -= contacts[donor] * contacts[donor] / members.size();
            slopes[donor].covariance =
                stepTowards(profiles[host], profiles[donor], sums[donor], contacts[donor]);
        }
    }
    return slopes;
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
    std::vector<std::vector<Slope>> slopes(types);
    parallelFor(types, 1, job, [&](std::size_t host) {
        slopes[host] = slopesOfHost(host, byType[host], dataset, adjacency, profiles);
    });

    Slope pooled{.variance = 1e-9};
    for (const auto& row : slopes) {
        for (const Slope slope : row) {
            pooled.covariance += slope.covariance;
            pooled.variance += slope.variance;
        }
    }
    Matrix rates(types, types);
    for (std::size_t host = 0; host < types; ++host) {
        std::ranges::transform(slopes[host], rates[host].begin(), [&](Slope slope) {
            return static_cast<float>(std::clamp(
                (slope.covariance + priorContacts * pooled.covariance / pooled.variance) /
                    (slope.variance + priorContacts),
                0.0, highestRate));
        });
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
