#pragma once

#include "core/data/team.h"
#include "core/learn/tensors.h"

#include <numbers>

namespace juxta {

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

    /// Moves the parameters on which the loss depends.
    void descend(const Tensor& loss, double learningRate) {
        // Otherwise all models on a GPU queue for one thread of LibTorch's.
        c10::AutogradState::get_tls_state().set_multithreading_enabled(false);
        loss.backward();
        const torch::NoGradGuard noGradients;
        if (!team::isAlone()) {
            averageGradients();
        }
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
                steps.push_back(state.steps);
            }
        }
        if (parameters.empty()) {
            return;
        }
        at::_foreach_add_(steps, 1);
        at::_fused_adamw_(parameters, gradients, means, meanSquares, {}, steps, learningRate, 0.9,
                          0.999, weightDecay_, 1e-8, false, false);
    }

private:
    /// Every rank then takes the same step.
    void averageGradients() {
        std::vector<Tensor> gradients;
        for (State& state : states_) {
            Tensor& gradient = state.parameter.mutable_grad();
            gradient =
                gradient.defined() ? gradient.contiguous() : torch::zeros_like(state.parameter);
            gradients.push_back(gradient);
        }
        std::vector<float> sums = toVector(torch::nn::utils::parameters_to_vector(gradients));
        team::combine(sums);
        torch::nn::utils::vector_to_parameters(
            sentTo(gradients.front().device(),
                   torch::tensor(sums) / static_cast<double>(team::size())),
            gradients);
    }

    struct State {
        Tensor parameter;
        Tensor mean;
        Tensor meanSquare;
        Tensor steps;
    };

    std::vector<State> states_;
    double weightDecay_;
};

/// Falls along a cosine to a tenth of the first rate.
inline double scheduledRate(double first, std::size_t done, std::size_t steps) {
    return first * (0.55 + 0.45 * std::cos(std::numbers::pi * done / steps));
}

} // namespace juxta
