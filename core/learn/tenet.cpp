#include "core/learn/tenet.h"

#include "core/data/random_pairs.h"
#include "core/learn/tenet_model.h"
#include "core/learn/training.h"

namespace juxta {
namespace {

/// An edge that the encoder can see is trivial to predict, so each epoch hides its targets.
constexpr double hiddenShare = 0.5;
constexpr std::size_t mostTargets = 30'000;
constexpr std::size_t epochsPerValidation = 5;
constexpr std::size_t patience = 60;
constexpr double weightDecay = 0.01;

} // namespace

TenetFit fitTenet(const TenetInputs& inputs, const TenetOptions& options,
                  const TenetObserver& observer, const RunOptions& run, const Job& job) {
    const torch::Device device = startRun(run);
    const std::size_t cells = inputs.cellFeatures.rows;
    const Edges known = merged(inputs.edges, inputs.validation.positive);
    const auto trainingGraph = MessageGraph::undirected(inputs.edges, cells, job);
    const auto knownGraph = MessageGraph::undirected(known, cells, job);
    TenetModel model(inputs, options.blocks, device, job);
    Random random(run.seed);

    TrainingPlan plan{.stage = "Training TENET",
                      .history = observer.emptyHistory,
                      .learningRate = options.learningRate,
                      .weightDecay = weightDecay,
                      .patience = patience};
    plan.history.plannedEpochs = options.epochs;
    plan.loss = [&](std::size_t) {
        Edges visible;
        LabelledPairs targets;
        for (const Edge edge : inputs.edges) {
            (random.chance(hiddenShare) ? targets.positive : visible).push_back(edge);
        }
        targets.positive = random.pick(std::move(targets.positive), mostTargets);
        targets.negative = randomPairs(
            inputs.samples, std::max<std::size_t>(targets.positive.size(), 1), known, random);
        return model.loss(MessageGraph::undirected(visible, cells, job), targets, random);
    };
    plan.evaluate = [&](std::size_t epoch) {
        Evaluation evaluation{.scores = observer.measure(model.scorer(knownGraph))};
        if (epoch % epochsPerValidation == 0 || std::cmp_equal(epoch, options.epochs)) {
            evaluation.validation =
                rankingQuality(scorePairs(inputs.validation, model.scorer(trainingGraph)))
                    .averagePrecision;
        }
        return evaluation;
    };

    TenetFit fit{.history = train(model, plan, job)};
    const torch::NoGradGuard noGradients;
    fit.scorer = model.scorer(knownGraph);
    fit.weights = toVector(torch::nn::utils::parameters_to_vector(model.parameters()));
    return fit;
}

} // namespace juxta
