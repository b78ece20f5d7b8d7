#include "core/learn/training.h"

#include "core/learn/adamw.h"
#include "core/learn/divergence.h"

namespace juxta {

TrainingHistory train(torch::nn::Module& model, const TrainingPlan& plan, const Job& job) {
    const std::vector<Tensor> parameters = model.parameters();
    AdamW optimiser(parameters, plan.weightDecay);
    TrainingHistory history = plan.history;
    const std::size_t steps = history.plannedEpochs * plan.stepsPerEpoch;
    Tensor bestWeights;
    double bestValidation = -std::numeric_limits<double>::infinity();
    std::size_t bestEpoch = 0;

    for (std::size_t epoch = 1; epoch <= history.plannedEpochs; ++epoch) {
        model.train();
        std::vector<Tensor> losses; // Reading each at once would wait for the GPU
        for (std::size_t step = 0; step < plan.stepsPerEpoch; ++step) {
            const std::size_t done = (epoch - 1) * plan.stepsPerEpoch + step;
            job.report(plan.stage, done, steps);
            const Tensor stepLoss = plan.loss(step);
            optimiser.descend(stepLoss, scheduledRate(plan.learningRate, done, steps));
            losses.push_back(stepLoss.detach());
        }
        history.loss.push_back(
            team::combined(torch::stack(losses).mean(torch::kDouble).item<double>()) /
            team::size());
        requireConvergence(history.loss);

        model.eval();
        const torch::NoGradGuard noGradients;
        Evaluation evaluation = plan.evaluate(epoch);
        // So that all ranks stop at the same epoch.
        evaluation.validation = team::ofLead(std::vector{evaluation.validation}).front();
        for (std::size_t curve = 0; curve < history.scores.size(); ++curve) {
            history.scores[curve].values.push_back(evaluation.scores[curve]);
        }
        if (job.onEpoch) {
            job.onEpoch(history);
        }
        if (evaluation.validation >= bestValidation) {
            bestValidation = evaluation.validation;
            bestWeights = torch::nn::utils::parameters_to_vector(parameters);
            bestEpoch = epoch;
        } else if (!std::isnan(evaluation.validation) && epoch >= bestEpoch + plan.patience) {
            break;
        }
    }
    history.chosenEpoch = bestWeights.defined() ? bestEpoch : history.loss.size();
    if (bestWeights.defined()) {
        torch::nn::utils::vector_to_parameters(bestWeights, parameters);
    }
    return history;
}

} // namespace juxta
