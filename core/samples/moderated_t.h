#pragma once

#include "core/samples/group_comparison.h"

namespace juxta {

/// A quantity before it is tested.
struct Measurement {
    GroupDifference difference;
    std::vector<float> scores; ///< The values on the scale of the test
    std::vector<float> noise;  ///< The variance that counting alone gives each score
    bool tooRare = false;

    Measurement(GroupDifference named, std::size_t samples);
    void set(std::size_t sample, double value, double score, double variance);
};

/// The variance of the log2 of a Poisson count.
double log2Noise(double count);

/// A t-test of the first `firstCount` samples against the rest, in which each variance is drawn
/// towards what the other quantities show (Smyth 2004). Leaves the FDR to the caller.
GroupDifferences testMeasurements(std::vector<Measurement> measurements, std::size_t firstCount);

} // namespace juxta
