#include "core/learn/layers.h"
#include "core/learn/training.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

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

    void saysWhenItDiverges() {
        Climber model;
        TrainingPlan plan = model.plan();
        plan.loss = [&](std::size_t) { return model.weight.log().sum(); };
        VERIFY_REFUSED(train(model, plan, quietJob), "diverged");
    }
};

JUXTA_SUITE(TrainingTest)

} // namespace juxta::test

#include "training_test.moc"
