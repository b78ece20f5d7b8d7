#include "core/samples/pseudo_bulk.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"

namespace juxta {
namespace {

/// Over all samples.
constexpr double fewestCounts = 10;
constexpr std::size_t fewestGenesForLevelling = 20;

struct Bulk {
    std::size_t sample = 0;
    double cells = 0;
    std::vector<double> sums;
    double total = 0;
    double entries = 0;
};

std::vector<Bulk> bulksOf(const Expression& expression, const IndexRows& cellsOfSample,
                          const Job& job) {
    std::vector<Bulk> bulks(cellsOfSample.size());
    parallelFor(bulks.size(), 1, job, [&](std::size_t sample) {
        Bulk bulk{.sample = sample,
                  .cells = static_cast<double>(cellsOfSample[sample].size()),
                  .sums = std::vector<double>(expression.genes.size())};
        for (const std::uint32_t cell : cellsOfSample[sample]) {
            for (const auto [gene, value] : expression.cells[cell]) {
                bulk.sums[gene] += linearValue(value, expression.kind);
            }
            bulk.entries += expression.cells[cell].size();
        }
        bulk.total = std::reduce(bulk.sums.begin(), bulk.sums.end());
        bulks[sample] = std::move(bulk);
    });
    std::erase_if(bulks, [](const Bulk& bulk) {
        return bulk.cells < fewestCellsForGenes || bulk.entries == 0;
    });
    return bulks;
}

/// By the median of ratios (Anders and Huber 2010), so that a change in a few abundant genes does
/// not shift all the others.
void levelTotals(std::span<Bulk> bulks) {
    std::vector<std::vector<double>> ratios(bulks.size());
    for (std::size_t gene = 0; gene < bulks.front().sums.size(); ++gene) {
        const auto logShare = [&](const Bulk& bulk) {
            return std::log(bulk.sums[gene] / bulk.total);
        };
        const double usual =
            std::transform_reduce(bulks.begin(), bulks.end(), 0.0, std::plus(), logShare) /
            bulks.size();
        for (std::size_t i = 0; i < bulks.size() && std::isfinite(usual); ++i) {
            ratios[i].push_back(logShare(bulks[i]) - usual);
        }
    }
    for (std::size_t i = 0; i < bulks.size(); ++i) {
        if (ratios[i].size() >= fewestGenesForLevelling) {
            bulks[i].total *= std::exp(median(std::move(ratios[i])));
        }
    }
}

void measureAmounts(std::span<Measurement> genes, std::span<Bulk> bulks, ValueKind kind) {
    double total = 0;
    double entries = 0;
    for (const Bulk& bulk : bulks) {
        total += bulk.total;
        entries += bulk.entries;
    }
    // What one count is worth in values that are no longer counts.
    const double unit = kind == ValueKind::Counts ? 1 : total / entries;
    // The same share for every sample, so that a gene that none has differs in none.
    const double halfCount = 0.5 * unit * bulks.size() / total;
    levelTotals(bulks);
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        double counts = 0;
        for (const Bulk& bulk : bulks) {
            const double value = std::log2(1e6 * (bulk.sums[gene] / bulk.total + halfCount));
            genes[gene].set(bulk.sample, value, value, log2Noise(bulk.sums[gene] / unit));
            counts += bulk.sums[gene] / unit;
        }
        genes[gene].tooRare = counts < fewestCounts;
    }
}

} // namespace

std::vector<Measurement> measureGenes(const Expression& expression, const IndexRows& cellsOfSample,
                                      std::int32_t type, const Job& job) {
    std::vector<Bulk> bulks = bulksOf(expression, cellsOfSample, job);
    std::vector<Measurement> genes;
    if (bulks.empty()) {
        return genes;
    }
    genes.reserve(expression.genes.size());
    for (const std::string& name : expression.genes) {
        genes.emplace_back(GroupDifference{.type = type, .name = name}, cellsOfSample.size());
    }
    if (expression.kind != ValueKind::Scaled) {
        measureAmounts(genes, bulks, expression.kind);
        return genes;
    }
    for (std::size_t gene = 0; gene < genes.size(); ++gene) {
        for (const Bulk& bulk : bulks) {
            const double mean = bulk.sums[gene] / bulk.cells;
            genes[gene].set(bulk.sample, mean, mean, 1 / bulk.cells);
        }
    }
    return genes;
}

} // namespace juxta
