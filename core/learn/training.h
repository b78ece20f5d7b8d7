#pragma once

#include "core/base/job.h"
#include "core/learn/tensors.h"

namespace juxta {

struct Evaluation {
    std::vector<double> scores; ///< One per curve of the history, for display only
    double validation = NAN;    ///< Chooses the epoch to keep; NaN when not measured
};

struct TrainingPlan {
    std::string stage;
    TrainingHistory history; ///< With its curves named and its epochs planned
    std::size_t stepsPerEpoch = 1;
    double learningRate = 0;
    double weightDecay = 0;
    std::size_t patience = 0; ///< Epochs without a better validation score before stopping

    std::function<Tensor(std::size_t step)> loss;
    std::function<Evaluation(std::size_t epoch)> evaluate;
};

/// Trains with AdamW under a cosine schedule, and leaves the model with the weights that
/// validated best, or without validation with the last. Throws InputError if the loss diverges.
TrainingHistory train(torch::nn::Module& model, const TrainingPlan& plan, const Job& job);

} // namespace juxta
