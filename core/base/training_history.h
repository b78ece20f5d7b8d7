#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace juxta {

/// The learning curves of one run, as far as it has come.
struct TrainingHistory {
    struct Curve {
        std::string key;
        std::string label;
        std::vector<double> values; ///< One per finished epoch
    };
    struct Baseline {
        std::string label;
        double value = 0;
    };

    std::vector<double> loss;
    std::vector<Curve> scores;
    std::vector<Baseline> baselines; ///< On the same examples as the first score
    std::size_t plannedEpochs = 0;
    std::size_t chosenEpoch = 0; ///< Counted from 1; 0 until training ends
};

} // namespace juxta
