#include "core/interactions/domains.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/statistics.h"

#include <format>
#include <limits>

namespace juxta {
namespace {

constexpr std::size_t sampleSize = 16'000;
constexpr std::size_t restarts = 4;
constexpr int mostRounds = 40;
/// A fit is settled when a round lowers its error by a smaller share.
constexpr double settledGain = 1e-4;

float squaredGap(std::span<const float> a, std::span<const float> b) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    }
    return sum;
}

struct Match {
    std::int32_t centre = 0;
    float squaredGap = std::numeric_limits<float>::infinity();
};

Match nearestCentre(const Matrix& centres, std::span<const float> row) {
    Match best;
    for (std::size_t centre = 0; centre < centres.rows; ++centre) {
        const float gap = squaredGap(centres[centre], row);
        if (gap < best.squaredGap) {
            best = {.centre = static_cast<std::int32_t>(centre), .squaredGap = gap};
        }
    }
    return best;
}

Matrix rowsAt(const Matrix& matrix, std::span<const std::uint32_t> rows) {
    Matrix result(rows.size(), matrix.columns);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::ranges::copy(matrix[rows[i]], result[i].begin());
    }
    return result;
}

/// k-means++ (Arthur and Vassilvitskii 2007), which ends early once every row is a centre.
Matrix firstCentres(const Matrix& rows, std::size_t count, Random& random) {
    std::vector<std::uint32_t> chosen{random.below(rows.rows)};
    std::vector<double> gaps(rows.rows, std::numeric_limits<double>::infinity());
    while (chosen.size() < count) {
        for (std::size_t row = 0; row < rows.rows; ++row) {
            gaps[row] = std::min<double>(gaps[row], squaredGap(rows[row], rows[chosen.back()]));
        }
        if (std::ranges::max(gaps) == 0) {
            break;
        }
        chosen.push_back(
            std::discrete_distribution<std::uint32_t>(gaps.begin(), gaps.end())(random.engine()));
    }
    return rowsAt(rows, chosen);
}

/// Moves each centre to the mean of its rows, and returns the squared error before the move.
double recentre(Matrix& centres, const Matrix& rows) {
    Matrix sums(centres.rows, centres.columns);
    std::vector<float> sizes(centres.rows);
    double error = 0;
    for (std::size_t row = 0; row < rows.rows; ++row) {
        const Match match = nearestCentre(centres, rows[row]);
        std::ranges::transform(sums[match.centre], rows[row], sums[match.centre].begin(),
                               std::plus());
        ++sizes[match.centre];
        error += match.squaredGap;
    }
    for (std::size_t centre = 0; centre < centres.rows; ++centre) {
        if (sizes[centre] > 0) {
            std::ranges::transform(sums[centre], centres[centre].begin(),
                                   [&](float sum) { return sum / sizes[centre]; });
        }
    }
    return error;
}

struct Fit {
    Matrix centres;
    double error = std::numeric_limits<double>::infinity();
};

Fit fitCentres(const Matrix& rows, std::size_t count, std::uint64_t seed, const Job& job) {
    Random random(seed);
    Fit fit{.centres = firstCentres(rows, count, random)};
    for (int round = 0; round < mostRounds; ++round) {
        job.throwIfCancelled();
        const double before = fit.error;
        fit.error = recentre(fit.centres, rows);
        if (fit.error >= before * (1 - settledGain)) {
            break;
        }
    }
    return fit;
}

Labels namedBySize(std::vector<std::int32_t> codes, std::size_t centres) {
    std::vector<std::size_t> sizes(centres);
    for (const std::int32_t code : codes) {
        ++sizes[code];
    }
    Labels domains{.codes = std::move(codes)};
    std::vector<std::int32_t> ranks(centres, noLabel);
    for (const std::uint32_t centre : descendingOrder(sizes)) {
        if (sizes[centre] > 0) {
            ranks[centre] = static_cast<std::int32_t>(domains.names.size());
            domains.names.push_back(std::format("Domain {}", ranks[centre] + 1));
        }
    }
    recode(domains.codes, ranks);
    return domains;
}

} // namespace

Settings settingsOf(DomainOptions& options) {
    return {{.key = "domains",
             .label = "Spatial domains",
             .help = "Into how many groups the cells are divided by their embeddings.",
             .target = &options.count,
             .minimum = 1,
             .maximum = 50}};
}

Labels spatialDomains(const Matrix& embeddings, const DomainOptions& options, const RunOptions& run,
                      const Job& job) {
    if (embeddings.rows == 0) {
        return {};
    }
    job.report("Finding spatial domains");
    Random random(run.seed);
    const Matrix sample = rowsAt(embeddings, random.pickIndices(embeddings.rows, sampleSize));
    const std::uint64_t firstSeed = random.engine()();
    std::vector<Fit> fits(restarts);
    parallelFor(restarts, 1, job, [&](std::size_t restart) {
        fits[restart] = fitCentres(sample, options.count, firstSeed + restart, job);
    });
    const Matrix& centres = std::ranges::min_element(fits, {}, &Fit::error)->centres;

    std::vector<std::int32_t> codes(embeddings.rows);
    parallelFor(embeddings.rows, 4096, job, [&](std::size_t cell) {
        codes[cell] = nearestCentre(centres, embeddings[cell]).centre;
    });
    return namedBySize(std::move(codes), centres.rows);
}

} // namespace juxta
