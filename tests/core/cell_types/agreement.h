#pragma once

#include "core/cell_types/clustering.h"
#include "tests/support/fixtures.h"

#include <map>

namespace juxta::test {

inline Labels clustersOf(const Expression& expression, const ClusterOptions& options = {}) {
    return clusterCells(expression, expressionSpace(expression, options, {}, quietJob), options, {},
                        quietJob);
}

/// Over the rows that have a true label. Having no label in `found` counts as one more cluster.
inline double adjustedRandIndex(const Labels& truth, const Labels& found) {
    std::map<std::pair<std::int32_t, std::int32_t>, double> ofBoth;
    std::map<std::int32_t, double> ofTruth;
    std::map<std::int32_t, double> ofFound;
    double rows = 0;
    double both = 0; // These count the pairs of rows that share a label
    double inTruth = 0;
    double inFound = 0;
    for (std::size_t row = 0; row < truth.codes.size(); ++row) {
        if (truth.codes[row] != noLabel) {
            both += ofBoth[{truth.codes[row], found.codes[row]}]++;
            inTruth += ofTruth[truth.codes[row]]++;
            inFound += ofFound[found.codes[row]]++;
            ++rows;
        }
    }
    const double byChance = inTruth * inFound / (rows * (rows - 1) / 2);
    return (both - byChance) / ((inTruth + inFound) / 2 - byChance);
}

/// The share of rows whose labels have the same name.
inline double accuracy(const Labels& truth, const Labels& found) {
    double right = 0;
    for (std::size_t row = 0; row < truth.codes.size(); ++row) {
        right += truth[row] == found[row] ? 1 : 0;
    }
    return right / truth.codes.size();
}

} // namespace juxta::test
