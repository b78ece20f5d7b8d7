#pragma once

#include "core/experiments/published.h"

namespace juxta {

struct Metric {
    const char* key;
    double Assessment::* field;
};

inline constexpr std::array metrics = {
    Metric{"test_ap", &Assessment::testAp}, Metric{"test_auroc", &Assessment::testAuroc},
    Metric{"near_ap", &Assessment::nearAp}, Metric{"proximal_ap", &Assessment::proximalAp},
    Metric{"intermediate_ap", &Assessment::intermediateAp}};

/// All NaN without a value that is a number.
struct Spread {
    double mean = NAN;
    double least = NAN;
    double most = NAN;

    static Spread of(std::vector<double> values);
};

/// The successful repeats of one model or baseline under one condition.
struct Repeats {
    Condition condition;
    std::string key;
    std::string label;
    bool baseline = false;
    std::vector<Assessment> scores;
    std::vector<std::vector<double>> curves;

    [[nodiscard]] Spread spread(double Assessment::* field) const;
};

/// A variant's label, with a warning if it saw positions.
std::string markedLabel(const Sweep& sweep, std::size_t variant);

/// Every condition of the plan, in order. Baselines need no model, so they come once, after the
/// variants of their share and noise.
std::vector<Repeats> summarise(const Sweep& sweep);

/// A line of the paper's Table 2, in points of AP. NaN until the cells that it needs have a score.
struct NoiseTolerance {
    std::string key;
    std::string label;
    bool published = false;
    double share = 0;
    double drop = NAN; ///< From the least noise to the most
    double mean = NAN; ///< Of the whole grid
    double nearMean = NAN;
};

/// Model by model, ours first, each at every share of the plan.
std::vector<NoiseTolerance> noiseTolerance(const Sweep& sweep, bool published);

/// How many points could not run, and the first one's reason. Empty when there are none.
std::string describeFailures(const Sweep& sweep);

} // namespace juxta
