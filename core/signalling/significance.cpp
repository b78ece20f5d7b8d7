#include "core/signalling/significance.h"

#include "core/base/statistics.h"

#include <boost/math/special_functions/gamma.hpp>

namespace juxta {
namespace {

/// Sums in single precision differ by about this share with the order of their terms.
constexpr double rounding = 1e-5;
/// A p-value of zero would claim certainty, and has no logarithm.
constexpr double leastP = 1e-300;

using Unbounded = boost::math::policies::policy<
    boost::math::policies::overflow_error<boost::math::policies::ignore_error>>;

/// Beyond `z` deviations, in the gamma distribution that has this skewness.
double gammaTail(double z, double skewness) {
    const double shape = std::min(4 / (skewness * skewness), 1e6);
    return boost::math::gamma_q(shape, std::max(0.0, shape + z * std::sqrt(shape)), Unbounded());
}

} // namespace

std::vector<double> falseDiscoveryRates(std::span<const double> pValues) {
    std::vector<std::size_t> tests;
    for (std::size_t test = 0; test < pValues.size(); ++test) {
        if (!std::isnan(pValues[test])) {
            tests.push_back(test);
        }
    }
    std::ranges::sort(tests, {}, [&](std::size_t test) { return pValues[test]; });
    std::vector<double> rates(pValues.size(), NAN);
    double least = 1;
    for (std::size_t rank = tests.size(); rank > 0; --rank) {
        least = std::min(least, pValues[tests[rank - 1]] * tests.size() / rank);
        rates[tests[rank - 1]] = least;
    }
    return rates;
}

void Shuffled::add(double value) {
    const double difference = value - observed_;
    ++count_;
    reached_ += difference >= -rounding * observed_ ? 1 : 0;
    sum_ += difference;
    squares_ += difference * difference;
    cubes_ += difference * difference * difference;
}

void Shuffled::merge(const Shuffled& other) {
    count_ += other.count_;
    reached_ += other.reached_;
    sum_ += other.sum_;
    squares_ += other.squares_;
    cubes_ += other.cubes_;
}

double Shuffled::deviation() const {
    return std::sqrt(std::max(0.0, squares_ - sum_ * sum_ / count_) / (count_ - 1));
}

double Shuffled::z() const {
    return deviation() > rounding * std::abs(mean()) ? (observed_ - mean()) / deviation() : 0;
}

double Shuffled::pValue() const {
    const double share = (reached_ + 1) / (count_ + 1);
    if (reached_ >= 10 || z() <= 0) {
        return share;
    }
    const double centre = sum_ / count_;
    const double skewness =
        (cubes_ / count_ - 3 * centre * squares_ / count_ + 2 * centre * centre * centre) /
        std::pow(deviation(), 3);
    // The heavier tail of two: that of a gamma that starts at zero, and that which the shuffles
    // show.
    const double tail = gammaTail(z(), std::max(2 * deviation() / mean(), skewness));
    return std::max({tail, reached_ / (count_ + 1), leastP});
}

double countPValue(std::size_t count, double mean, double variance) {
    // The Poisson distribution's tails are those of the gamma, which takes fractions too.
    const double step = variance / mean;
    const double atLeast =
        count == 0 ? 1 : boost::math::gamma_p((count - 0.5) / step + 0.5, mean / step, Unbounded());
    const double atMost =
        boost::math::gamma_q((count + 0.5) / step + 0.5, mean / step, Unbounded());
    return std::clamp(2 * std::min(atLeast, atMost), leastP, 1.0);
}

} // namespace juxta
