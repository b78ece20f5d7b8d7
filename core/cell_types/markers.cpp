#include "core/cell_types/markers.h"

#include "core/base/parallel.h"
#include "core/genes/normalise.h"
#include "core/signalling/significance.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace juxta {
namespace {

struct Reading {
    float value = 0;
    std::int32_t group = 0;
};

/// Of one gene, over the cells of a group.
struct Sums {
    double cells = 0;
    double nonZero = 0;
    double positive = 0;
    double logged = 0;
    double linear = 0;
    double ranks = 0;
};

Ragged<Reading> readingsByGene(const Expression& normalised, const Labels& groups, const Job& job) {
    return Ragged<Reading>::gather(normalised.genes.size(), [&](const auto& add) {
        for (std::size_t cell = 0; cell < groups.codes.size(); ++cell) {
            job.throwIfCancelled();
            if (groups.codes[cell] == noLabel) {
                continue;
            }
            for (const auto [gene, value] : normalised.cells[cell]) {
                if (value != 0) {
                    add(gene, {.value = value, .group = groups.codes[cell]});
                }
            }
        }
    });
}

/// Adds the readings to their groups, with the zeros as one tie between the negative and the
/// positive ones. Returns the sum of t^3 - t over the ties.
double addRanked(std::span<Reading> readings, double cells, std::span<Sums> sums) {
    std::ranges::sort(readings, {}, &Reading::value);
    const double zeros = cells - readings.size();
    double ties = zeros * zeros * zeros - zeros;
    double negatives = 0;
    for (std::size_t begin = 0, end = 0; begin < readings.size(); begin = end) {
        const float value = readings[begin].value;
        while (end < readings.size() && readings[end].value == value) {
            ++end;
        }
        const auto tied = static_cast<double>(end - begin);
        ties += tied * tied * tied - tied;
        negatives += value < 0 ? tied : 0;
        const double rank = begin + (tied + 1) / 2 + (value > 0 ? zeros : 0);
        const double linear = std::expm1(static_cast<double>(value));
        for (const Reading reading : readings.subspan(begin, end - begin)) {
            Sums& own = sums[reading.group];
            ++own.nonZero;
            own.positive += value > 0 ? 1 : 0;
            own.logged += value;
            own.linear += linear;
            own.ranks += rank;
        }
    }
    for (Sums& own : sums) {
        own.ranks += (own.cells - own.nonZero) * (negatives + (zeros + 1) / 2);
    }
    return ties;
}

GeneContrast contrastOf(const Sums& own, const Sums& all, double ties, ValueKind kind) {
    const double others = all.cells - own.cells;
    const auto within = [&](double Sums::* sum) { return own.*sum / std::max(1.0, own.cells); };
    const auto outside = [&](double Sums::* sum) {
        return (all.*sum - own.*sum) / std::max(1.0, others);
    };
    GeneContrast contrast{.mean = static_cast<float>(within(&Sums::logged)),
                          .otherMean = static_cast<float>(outside(&Sums::logged)),
                          .share = static_cast<float>(within(&Sums::positive)),
                          .otherShare = static_cast<float>(outside(&Sums::positive)),
                          .log2Fold = NAN,
                          .auroc = 0.5};
    const double pairs = own.cells * others;
    if (pairs == 0) {
        return contrast;
    }
    if (kind != ValueKind::Scaled) {
        // One count in the whole tissue keeps the fold finite.
        const double least = 1 / all.cells;
        contrast.log2Fold = static_cast<float>(
            std::log2((within(&Sums::linear) + least) / (outside(&Sums::linear) + least)));
    }
    const double wins = own.ranks - own.cells * (own.cells + 1) / 2;
    contrast.auroc = static_cast<float>(wins / pairs);
    const double variance = pairs / 12 * (all.cells + 1 - ties / (all.cells * (all.cells - 1)));
    if (variance > 0) {
        contrast.pValue = std::max(std::erfc(std::abs(wins - pairs / 2) / std::sqrt(2 * variance)),
                                   std::numeric_limits<double>::min());
    }
    return contrast;
}

} // namespace

Contrasts contrastGroups(const Expression& expression, const Labels& groups, const Job& job) {
    job.report("Finding marker genes");
    Ragged<Reading> byGene = readingsByGene(logNormalised(expression), groups, job);
    std::vector<Sums> sizes(groups.names.size());
    double cells = 0;
    for (const std::int32_t group : groups.codes) {
        if (group != noLabel) {
            ++sizes[group].cells;
            ++cells;
        }
    }

    Contrasts contrasts(sizes.size(), std::vector<GeneContrast>(byGene.size()));
    parallelFor(byGene.size(), 1, job, [&](std::size_t gene) {
        std::vector<Sums> sums = sizes;
        const double ties =
            addRanked(std::span(byGene.values).subspan(byGene.offsets[gene], byGene[gene].size()),
                      cells, sums);
        Sums all{.cells = cells};
        for (const Sums& own : sums) {
            all.positive += own.positive;
            all.logged += own.logged;
            all.linear += own.linear;
        }
        for (std::size_t group = 0; group < sums.size(); ++group) {
            contrasts[group][gene] = contrastOf(sums[group], all, ties, expression.kind);
            contrasts[group][gene].gene = gene;
        }
    });
    for (std::vector<GeneContrast>& group : contrasts) {
        std::vector<double> pValues(group.size());
        std::ranges::transform(group, pValues.begin(), &GeneContrast::pValue);
        const std::vector<double> rates = falseDiscoveryRates(pValues);
        for (GeneContrast& contrast : group) {
            contrast.fdr = rates[contrast.gene];
        }
    }
    return contrasts;
}

std::vector<std::uint32_t> markersOf(std::span<const GeneContrast> group, std::size_t count) {
    constexpr double highestFdr = 0.05;
    std::vector<GeneContrast> raised;
    std::ranges::copy_if(group, std::back_inserter(raised), [](const GeneContrast& contrast) {
        return contrast.auroc > 0.5 && contrast.fdr <= highestFdr;
    });
    std::ranges::stable_sort(raised, std::greater(), [](const GeneContrast& contrast) {
        return std::pair(contrast.auroc, contrast.mean - contrast.otherMean);
    });
    std::vector<std::uint32_t> genes(std::min(count, raised.size()));
    std::ranges::transform(std::span(raised).first(genes.size()), genes.begin(),
                           &GeneContrast::gene);
    return genes;
}

} // namespace juxta
