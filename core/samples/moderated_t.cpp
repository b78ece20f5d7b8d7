#include "core/samples/moderated_t.h"

#include "core/base/statistics.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <numbers>

namespace juxta {
namespace {

/// Of the prior, so that a quantity that truly varies more than the others is not overruled.
constexpr double mostPriorDegrees = 8;
constexpr double quantitiesPerDegree = 4;

/// Of the samples that have a value.
struct Moments {
    double count = 0;
    double mean = NAN;
    double squares = 0;

    explicit Moments(std::span<const float> values) {
        std::vector<double> known(values.begin(), values.end());
        std::erase_if(known, [](double value) { return std::isnan(value); });
        count = known.size();
        mean = known.empty() ? NAN : std::reduce(known.begin(), known.end()) / count;
        for (const double value : known) {
            squares += (value - mean) * (value - mean);
        }
    }
};

struct Spread {
    GroupDifference* difference = nullptr;
    double variance = 0; ///< Of a sample
    double noise = 0;    ///< The part of it that counting explains
    double degrees = 0;
    double weight = 0; ///< Turns a variance into that of the difference of the means
};

Spread spreadOf(Measurement& measurement, const Moments& first, const Moments& second,
                std::size_t firstCount) {
    const double degrees = first.count + second.count - 2;
    const double weight = 1 / first.count + 1 / second.count;
    const auto ofMean = [](const Moments& group) {
        return group.squares / (group.count - 1) / group.count;
    };
    const std::span noise = measurement.noise;
    return {.difference = &measurement.difference,
            // Pooling alone would understate it where the smaller group varies more.
            .variance = std::max((first.squares + second.squares) / degrees,
                                 (ofMean(first) + ofMean(second)) / weight),
            .noise = std::max(1e-9, (Moments(noise.first(firstCount)).mean / first.count +
                                     Moments(noise.subspan(firstCount)).mean / second.count) /
                                        weight),
            .degrees = degrees,
            .weight = weight};
}

/// A quantity's variance is taken to be its noise and a part that all share, times a factor from a
/// scaled inverse chi-squared distribution.
struct Prior {
    double shared = 0;
    double factor = 1;
    double degrees = 0;
};

Prior priorOf(std::span<const Spread> spreads) {
    std::vector<double> excess(spreads.size());
    std::ranges::transform(spreads, excess.begin(), [](const Spread& spread) {
        const double usual = 1 - 2 / (9 * spread.degrees); // Wilson and Hilferty's median
        return spread.variance / (usual * usual * usual) - spread.noise;
    });
    Prior prior{.shared = std::max(0.0, median(std::move(excess)))};

    std::vector<float> logs;
    logs.reserve(spreads.size());
    double expected = 0;
    for (const Spread& spread : spreads) {
        const double half = spread.degrees / 2;
        const double ratio = std::max(1e-3, spread.variance / (prior.shared + spread.noise));
        logs.push_back(static_cast<float>(std::log(ratio * half) - boost::math::digamma(half)));
        expected += boost::math::trigamma(half) / spreads.size();
    }
    const Moments moments(logs);
    const double beyondChance = moments.squares / std::max(1.0, moments.count - 1) - expected;
    prior.degrees = std::min(mostPriorDegrees, spreads.size() / quantitiesPerDegree);
    while (prior.degrees > 0.25 && boost::math::trigamma(prior.degrees / 2) < beyondChance) {
        prior.degrees *= 0.95;
    }
    const double half = std::max(1.0, prior.degrees / 2); // The correction explodes below
    prior.factor = std::exp(moments.mean + boost::math::digamma(half)) / half;
    return prior;
}

double pValueOf(const Spread& spread, const Prior& prior) {
    const double degrees = spread.degrees + prior.degrees;
    const double moderated = (spread.degrees * spread.variance +
                              prior.degrees * prior.factor * (prior.shared + spread.noise)) /
                             degrees;
    const double t =
        spread.difference->change / std::sqrt(std::max(moderated, spread.noise) * spread.weight);
    return std::max(2 * cdf(boost::math::students_t(degrees), -std::abs(t)),
                    std::numeric_limits<double>::min());
}

} // namespace

Measurement::Measurement(GroupDifference named, std::size_t samples)
    : difference(std::move(named)), scores(samples, NAN), noise(samples, NAN) {
    difference.values = scores;
}

void Measurement::set(std::size_t sample, double value, double score, double variance) {
    difference.values[sample] = static_cast<float>(value);
    scores[sample] = static_cast<float>(score);
    noise[sample] = static_cast<float>(variance);
}

double log2Noise(double count) {
    return 1 / ((count + 0.5) * std::numbers::ln2 * std::numbers::ln2);
}

GroupDifferences testMeasurements(std::vector<Measurement> measurements, std::size_t firstCount) {
    std::vector<Spread> spreads;
    for (Measurement& measurement : measurements) {
        GroupDifference& difference = measurement.difference;
        difference.firstMean = Moments(std::span(difference.values).first(firstCount)).mean;
        difference.secondMean = Moments(std::span(difference.values).subspan(firstCount)).mean;
        const Moments first(std::span(measurement.scores).first(firstCount));
        const Moments second(std::span(measurement.scores).subspan(firstCount));
        difference.change = second.mean - first.mean;
        if (first.count >= 2 && second.count >= 2 && !measurement.tooRare &&
            std::isfinite(difference.change)) {
            spreads.push_back(spreadOf(measurement, first, second, firstCount));
        }
    }
    if (!spreads.empty()) {
        const Prior prior = priorOf(spreads);
        for (const Spread& spread : spreads) {
            spread.difference->pValue = pValueOf(spread, prior);
        }
    }
    GroupDifferences differences;
    differences.reserve(measurements.size());
    for (Measurement& measurement : measurements) {
        differences.push_back(std::move(measurement.difference));
    }
    return differences;
}

} // namespace juxta
