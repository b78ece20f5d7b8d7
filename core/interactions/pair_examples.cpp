#include "core/interactions/pair_examples.h"

#include "core/data/random_pairs.h"
#include "core/interactions/pair_cues.h"

namespace juxta {
namespace {

constexpr double validationShare = 0.1;
constexpr double mostValidationEdges = 1500;
constexpr int mostParts = 10;
constexpr double enoughEdges = 6000;
constexpr std::size_t fewestRandomPairs = 1000;

} // namespace

HoldOutRule validationRule(const EdgeSplit& split) {
    return split.isHeldOut.inner(
        {.to = std::min(validationShare, mostValidationEdges / split.known.proximal.size())});
}

PairExamples pairExamples(const Study& study, const EdgeSplit& split, const AxisLearner& learner,
                          const Job& job) {
    const Edges known = split.known.all();
    const auto edges = static_cast<double>(split.known.proximal.size());
    const double share = std::min((1 - validationShare) / mostParts, enoughEdges / edges);
    Random random(study.run.seed);
    PairExamples examples;
    examples.fill(Matrix(0, cueCount));
    for (int part = 0; part < mostParts && part * share * edges < enoughEdges - 1; ++part) {
        const HoldOutRule isHidden =
            split.isHeldOut.inner({.from = 1 - (part + 1) * share, .to = 1 - part * share});
        const std::array<Edges, 4> kinds = {
            randomPairs(study.cells->bySample(),
                        std::max<std::size_t>(share * edges, fewestRandomPairs), known, random),
            filtered(split.nearbyNonEdges, isHidden), filtered(split.known.intermediate, isHidden),
            filtered(split.known.proximal, isHidden)};
        Edges pairs;
        for (const Edges& kind : kinds) {
            pairs.insert(pairs.end(), kind.begin(), kind.end());
        }
        PairCues cues(pairs, knownWithout(isHidden, split, study, job), study.tissue,
                      study.options.model.blocks, job);
        const float* next = cues.on(learner.learn(cues.neighbours(), job), job).values.data();
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            const std::span rows(next, kinds[kind].size() * cueCount);
            examples[kind].values.insert(examples[kind].values.end(), rows.begin(), rows.end());
            examples[kind].rows += kinds[kind].size();
            next += rows.size();
        }
    }
    return examples;
}

} // namespace juxta
