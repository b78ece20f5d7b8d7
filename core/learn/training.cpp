#include "core/learn/training.h"

#include <numbers>

namespace juxta {

TrainingHistory train(torch::nn::Module& model, const TrainingPlan& plan, const Job& job) {
    const std::vector<Tensor> parameters = model.parameters();
    torch::optim::AdamW optimiser(
        parameters, torch::optim::AdamWOptions(plan.learningRate).weight_decay(plan.weightDecay));
    TrainingHistory history = plan.history;
    const std::size_t steps = history.plannedEpochs * plan.stepsPerEpoch;
    Tensor bestWeights;
    double bestValidation = -std::numeric_limits<double>::infinity();
    std::size_t bestEpoch = 0;

    for (std::size_t epoch = 1; epoch <= history.plannedEpochs; ++epoch) {
        model.train();
        double loss = 0;
        for (std::size_t step = 0; step < plan.stepsPerEpoch; ++step) {
            const std::size_t done = (epoch - 1) * plan.stepsPerEpoch + step;
            job.report(plan.stage, done, steps);
            optimiser.param_groups().front().options().set_lr(
                plan.learningRate * (0.55 + 0.45 * std::cos(std::numbers::pi * done / steps)));
            optimiser.zero_grad();
            const Tensor stepLoss = plan.loss(step);
            stepLoss.backward();
            optimiser.step();
            loss += stepLoss.item<double>() / plan.stepsPerEpoch;
        }
        if (!std::isfinite(loss)) {
            throw InputError("Training diverged in epoch " + std::to_string(epoch) +
                             ". Lower the learning rate.");
        }

        model.eval();
        const torch::NoGradGuard noGradients;
        const Evaluation evaluation = plan.evaluate(epoch);
        history.loss.push_back(loss);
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
