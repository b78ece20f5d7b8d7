#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace juxta {

/// By Benjamini and Hochberg. A NaN stays one, and is not counted as a test.
std::vector<double> falseDiscoveryRates(std::span<const double> pValues);

/// For tests with the members `pValue` and `fdr`.
template <typename Test>
void fillFalseDiscoveryRates(std::vector<Test>& tests) {
    std::vector<double> values(tests.size());
    std::ranges::transform(tests, values.begin(), &Test::pValue);
    values = falseDiscoveryRates(values);
    for (std::size_t test = 0; test < tests.size(); ++test) {
        tests[test].fdr = values[test];
    }
}

/// What shuffles gave, beside one observed value.
class Shuffled {
public:
    explicit Shuffled(double observed = 0) : observed_(observed) {}

    void add(double value);
    /// Further shuffles for the same observed value.
    void merge(const Shuffled& other);

    [[nodiscard]] double observed() const { return observed_; }
    [[nodiscard]] double mean() const { return observed_ + sum_ / count_; }
    [[nodiscard]] double deviation() const;
    /// Zero where the shuffles are all alike.
    [[nodiscard]] double z() const;
    /// The chance of a value as high as the observed one. Counting the shuffles that reach it could
    /// not give less than one in their number, so a gamma distribution stands in for their tail.
    [[nodiscard]] double pValue() const;

private:
    double observed_ = 0;
    double count_ = 0;
    double reached_ = 0;
    // Of the differences from the observed value.
    double sum_ = 0;
    double squares_ = 0;
    double cubes_ = 0;
};

/// Two-sided, from a Poisson distribution that is stretched to the variance, so that it holds for
/// small counts too.
double countPValue(std::size_t count, double mean, double variance);

} // namespace juxta
