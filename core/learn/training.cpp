#include "core/learn/training.h"

#include <numbers>

namespace juxta {
namespace {

/// torch::optim::AdamW with its usual constants, through LibTorch's fused operation: that class
/// takes nine operations for each parameter, which shows in a step of a few milliseconds.
class AdamW {
public:
    AdamW(const std::vector<Tensor>& parameters, double weightDecay) : weightDecay_(weightDecay) {
        states_.reserve(parameters.size());
        for (const Tensor& parameter : parameters) {
            parameter.mutable_grad().reset();
            states_.push_back({.parameter = parameter,
                               .mean = torch::zeros_like(parameter),
                               .meanSquare = torch::zeros_like(parameter),
                               .steps = torch::zeros({}, parameter.options())});
        }
    }

    /// Moves the parameters that have a gradient, and clears it.
    void step(double learningRate) {
        const torch::NoGradGuard noGradients;
        std::vector<Tensor> parameters;
        std::vector<Tensor> gradients;
        std::vector<Tensor> means;
        std::vector<Tensor> meanSquares;
        std::vector<Tensor> steps;
        for (State& state : states_) {
            if (state.parameter.grad().defined()) {
                parameters.push_back(state.parameter);
                gradients.push_back(std::exchange(state.parameter.mutable_grad(), {}));
                means.push_back(state.mean);
                meanSquares.push_back(state.meanSquare);
                steps.push_back(state.steps.fill_(++state.stepCount));
            }
        }
        if (parameters.empty()) {
            return;
        }
        at::_fused_adamw_(parameters, gradients, means, meanSquares, {}, steps, learningRate, 0.9,
                          0.999, weightDecay_, 1e-8, false, false);
    }

private:
    struct State {
        Tensor parameter;
        Tensor mean;
        Tensor meanSquare;
        Tensor steps;
        std::int64_t stepCount = 0;
    };

    std::vector<State> states_;
    double weightDecay_;
};

} // namespace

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
        double loss = 0;
        for (std::size_t step = 0; step < plan.stepsPerEpoch; ++step) {
            const std::size_t done = (epoch - 1) * plan.stepsPerEpoch + step;
            job.report(plan.stage, done, steps);
            const Tensor stepLoss = plan.loss(step);
            stepLoss.backward();
            optimiser.step(plan.learningRate *
                           (0.55 + 0.45 * std::cos(std::numbers::pi * done / steps)));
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
