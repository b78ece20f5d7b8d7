#include "core/signalling/type_pairs.h"

#include "core/signalling/significance.h"

namespace juxta {
namespace {

/// All that the mean and the variance over shuffles depend on, for one sample's cells with a type.
struct SampleShape {
    std::vector<double> ofType;
    double cells = 0;
    double edges = 0;
    double touching = 0; ///< Ordered pairs of edges that share a cell

    /// The chance that so many given cells are of one type, and so many others of another.
    [[nodiscard]] double chance(std::int32_t first, int firstCount, std::int32_t second,
                                int secondCount) const {
        double result = 1;
        for (int drawn = 0; drawn < firstCount + secondCount && result > 0; ++drawn) {
            const bool isFirst = drawn < firstCount;
            const double left = ofType[isFirst ? first : second] -
                                (isFirst || first == second ? drawn : drawn - firstCount);
            result = left > 0 ? result * left / (cells - drawn) : 0;
        }
        return result;
    }

    /// Over all shuffles: the join-count moments of Cliff and Ord (1981).
    [[nodiscard]] std::pair<double, double> meanAndVariance(std::int32_t a, std::int32_t b) const {
        const double ways = a == b ? 1 : 2;
        const double mean = edges * ways * chance(a, 1, b, 1);
        const double square = mean +
                              touching * (chance(a, 1, b, 2) + chance(a, 2, b, 1)) * ways / 2 +
                              (edges * (edges - 1) - touching) * ways * ways * chance(a, 2, b, 2);
        const double variance = square - mean * mean;
        return {mean, variance > 1e-12 * square ? variance : 0};
    }
};

void requireFewTypes(const Labels& types) {
    constexpr std::size_t mostTypes = 500;
    if (types.names.size() > mostTypes) {
        throw InputError("The cells have " + std::to_string(types.names.size()) +
                         " types, and pairs of types are tested for at most " +
                         std::to_string(mostTypes) +
                         ". Choose a coarser column of types, or cluster the cells.");
    }
}

} // namespace

std::vector<TypePair> contactEnrichment(const Cells& cells, const Edges& edges, const Job& job) {
    job.report("Counting contacts between types");
    requireFewTypes(cells.types);
    const std::vector<std::int32_t>& types = cells.types.codes;
    const auto count = static_cast<std::int32_t>(cells.types.names.size());
    if (types.empty()) {
        return {};
    }
    std::vector<std::size_t> contacts(static_cast<std::size_t>(count) * count);
    std::vector<std::uint32_t> degrees(cells.size());
    for (const auto [first, second] : edges) {
        if (const auto [low, high] = std::minmax(types[first], types[second]); low != noLabel) {
            ++contacts[low * count + high];
            ++degrees[first];
            ++degrees[second];
        }
    }
    const IndexRows bySample = cells.bySample();
    std::vector<SampleShape> samples(bySample.size(), {.ofType = std::vector<double>(count)});
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        for (const std::uint32_t cell : bySample[sample]) {
            if (types[cell] != noLabel) {
                SampleShape& shape = samples[sample];
                ++shape.ofType[types[cell]];
                ++shape.cells;
                shape.edges += degrees[cell] / 2.0;
                shape.touching += degrees[cell] * (degrees[cell] - 1.0);
            }
        }
    }

    std::vector<TypePair> pairs;
    for (std::int32_t first = 0; first < count; ++first) {
        job.throwIfCancelled();
        for (std::int32_t second = first; second < count; ++second) {
            TypePair pair{
                .first = first, .second = second, .contacts = contacts[first * count + second]};
            double variance = 0;
            for (const SampleShape& sample : samples) {
                const auto [ownMean, ownVariance] = sample.meanAndVariance(first, second);
                pair.expected += ownMean;
                variance += ownVariance;
            }
            if (variance > 0) {
                pair.z = (pair.contacts - pair.expected) / std::sqrt(variance);
                pair.pValue = countPValue(pair.contacts, pair.expected, variance);
            }
            pairs.push_back(pair);
        }
    }
    fillFalseDiscoveryRates(pairs);
    return pairs;
}

} // namespace juxta
