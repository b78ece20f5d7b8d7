#include "core/experiments/published.h"

#include "core/base/text.h"

namespace juxta {

double publishedAt(const PublishedModel::ByShare& values, double share) {
    const auto index = std::ranges::find(publishedShares, share) - publishedShares.begin();
    return index < std::ssize(values) ? values[index] : NAN;
}

bool isPublishedBenchmark(const Dataset& dataset, const CellGraph& graph) {
    if (dataset.cells.size() != 1597 || dataset.expression.genes.size() != 125 ||
        graph.options.kp != benchmarkGraph().kp || graph.proximal.size() != 4703 ||
        !graph.intermediate.empty()) {
        return false;
    }
    const std::vector<std::string> genes = eachInLowerCase(dataset.expression.genes);
    constexpr std::array telling = {"4931431f19rik", "bmpr1b", "gdf5", "gm15688", "slco1c1"};
    return std::ranges::all_of(
        telling, [&](const char* gene) { return std::ranges::find(genes, gene) != genes.end(); });
}

std::vector<PublishedModel> publishedFor(const Sweep& sweep) {
    const SweepPlan& plan = sweep.plan;
    const bool sameNoise = plan.experiment == Experiment::Noise
                               ? plan.noiseLevels == std::vector{0.0, 0.1, 0.2, 0.3, 0.4, 0.5}
                               : plan.model.falseEdges == 0 && plan.model.missingEdges == 0;
    if (plan.experiment == Experiment::Ablation || !sameNoise || sweep.ownGraph ||
        std::ranges::find_first_of(plan.shares, publishedShares) == plan.shares.end() ||
        !isPublishedBenchmark(*sweep.dataset, *sweep.graph)) {
        return {};
    }
    return {{.key = "published_tenet",
             .label = "TENET",
             .testAp = {0.947, 0.912, 0.880, 0.814, 0.671},
             .noiseDrop = {16.25, 16.73, 12.73, 12.12, 7.02},
             .noiseMean = {88.89, 85.37, 82.17, 75.39, 67.58}},
            {.key = "published_clarify",
             .label = "CLARIFY",
             .testAp = {0.932, 0.911, 0.849, 0.756, 0.652},
             .noiseDrop = {17.20, 19.12, 18.33, 10.13, 6.75},
             .noiseMean = {83.86, 81.04, 75.13, 69.22, 61.64}},
            {.key = "published_deeplinc",
             .label = "DeepLinc",
             .testAp = {0.901, 0.830, 0.764, 0.681, 0.595},
             .noiseDrop = {30.22, 26.91, 23.74, 22.09, 17.27},
             .noiseMean = {77.39, 74.01, 66.21, 57.86, 49.83}}};
}

std::string publishedCredit(Experiment experiment) {
    return std::string("Published values were not measured here. They are ") +
           (experiment == Experiment::Noise
                ? "Table 2 of the TENET protocol paper."
                : "means of the runs that the authors of TENET and CLARIFY saved.") +
           " The published TENET uses 83% of the edges, and sees held-out ones through its gene "
           "graph.";
}

} // namespace juxta
