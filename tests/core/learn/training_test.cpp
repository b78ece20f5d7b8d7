#include "core/learn/layers.h"
#include "core/learn/training.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <numbers>

namespace juxta::test {
namespace {

/// One weight, which the loss pushes up for ever.
struct Climber : Block {
    Tensor weight = register_parameter("weight", torch::zeros({1}));

    TrainingPlan plan() {
        return {.history = {.scores = {{.key = "weight"}}, .plannedEpochs = 50},
                .learningRate = 0.1,
                .patience = 4,
                .loss = [this](std::size_t) { return -weight.sum(); },
                .evaluate =
                    [this](std::size_t epoch) {
                        return Evaluation{.scores = {weight.item<double>()},
                                          .validation = -std::abs(epoch - 3.0)};
                    }};
    }
};

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stopsEarlyAndKeepsTheBestEpoch() {
        Climber model;
        const TrainingHistory history = train(model, model.plan(), quietJob);
        QCOMPARE(history.chosenEpoch, 3U);
        QCOMPARE(history.loss.size(), 7U);
        QCOMPARE(model.weight.item<double>(), history.scores[0].values[2]);
    }

    void stepsLikeLibTorchsOptimiser() {
        // The second weight has a gradient only in every other step.
        const auto lossOf = [](const std::vector<Tensor>& weights, std::size_t step) {
            const Tensor first = (weights[0] - 1).pow(4).sum();
            return step % 2 == 0 ? first : first + weights[1].square().sum();
        };
        const auto start = [] { return torch::linspace(-2, 3, 37).requires_grad_(); };
        Block model;
        const std::vector<Tensor> weights = {model.register_parameter("first", start()),
                                             model.register_parameter("second", start())};
        train(model,
              {.history = {.plannedEpochs = 1},
               .stepsPerEpoch = 20,
               .learningRate = 0.1,
               .weightDecay = 0.2,
               .loss = [&](std::size_t step) { return lossOf(weights, step); },
               .evaluate = [](std::size_t) { return Evaluation(); }},
              quietJob);

        const std::vector<Tensor> expected = {start(), start()};
        torch::optim::AdamW optimiser(expected, torch::optim::AdamWOptions().weight_decay(0.2));
        for (std::size_t step = 0; step < 20; ++step) {
            optimiser.param_groups().front().options().set_lr(
                0.055 + 0.045 * std::cos(std::numbers::pi * step / 20));
            optimiser.zero_grad();
            lossOf(expected, step).backward();
            optimiser.step();
        }
        QVERIFY(torch::cat(weights).allclose(torch::cat(expected), 0, 1e-5));
    }

    void saysWhenItDiverges() {
        Climber model;
        TrainingPlan plan = model.plan();
        plan.loss = [&](std::size_t) { return model.weight.log().sum(); };
        VERIFY_REFUSED(train(model, plan, quietJob), "diverged");
        plan.patience = 50;
        plan.loss = [&, scale = 1.0](std::size_t) mutable {
            return model.weight.sum().nan_to_num() * 0 + (scale *= 2);
        };
        VERIFY_REFUSED(train(model, plan, quietJob), "from 2 to 4.1e+03 by epoch 12");
    }
};

JUXTA_SUITE(TrainingTest)

} // namespace juxta::test

#include "training_test.moc"
